"""Summing up a run of like exchanges in a few mentions."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from projections.story.beats import Beat
from projections.story.mentions import Facts, Mention, together
from projections.story.own_phrases import own_mention

MOST_MENTIONS = 2
"""A run of failures that would take more is told as one lull."""


def failures(run: Sequence[Beat]) -> list[Mention]:
    """Attempts that came to nothing: deadlocks, then each kind of failure with all who met it."""
    attempts = {(str(beat.actor), beat.targets[0]): beat for beat in run}
    mentions: list[Mention] = []
    kinds: dict[tuple[str, str], list[Beat]] = {}
    paired: set[str] = set()
    for (actor, target), beat in attempts.items():
        if (target, actor) not in attempts:
            stopper = "" if beat.failure == "missed" else target
            kinds.setdefault((str(beat.failure), stopper), []).append(beat)
        elif target not in paired:
            paired.add(actor)
            mentions.append(own_mention("deadlock", {}, {"who": (actor,), "whom": (target,)}))
    mentions += (_failure(kind, alike) for (kind, _), alike in kinds.items())
    if len(mentions) > MOST_MENTIONS:
        return [own_mention("lull", {}, {"who": tuple(actor for actor, _ in attempts)})]
    return mentions


def _failure(kind: str, alike: Sequence[Beat]) -> Mention:
    actors = tuple(dict.fromkeys(str(beat.actor) for beat in alike))
    targets = tuple(dict.fromkeys(beat.targets[0] for beat in alike))
    facts: Facts = {"scattered": len(actors) > 1 and len(targets) > 1}
    # What all of them share may colour the words: a margin, or the rule that stopped them.
    shared = set.intersection(*(set(_causes(beat)) for beat in alike))
    return own_mention(
        kind, {**facts, **dict.fromkeys(shared, True)}, {"who": actors, "whom": targets}
    )


def _causes(beat: Beat) -> Iterator[str]:
    last = beat.outcomes[-1]
    stops = [each for each in beat.outcomes if each.phrase.contrary and not each.facts["actor"]]
    yield (stops[-1] if stops else last).key.partition(".")[0]
    if len(beat.outcomes) == 1:
        yield from (margin for margin in ("narrow", "wide") if last.facts.get(margin))


def is_scratch(beat: Beat) -> bool:
    """Whether an exchange did nothing but take some health, and not much of it, from its target."""
    marks = [each for each in beat.outcomes if each.matters]
    return (
        beat.is_plain
        and beat.opening is not None
        and "text" not in beat.opening.facts
        and bool(marks)
        and all("unit" in each.facts and not each.facts.get("down") for each in marks)
        and not any(each.facts.get("heavy") or each.facts.get("emptied") for each in marks)
        and all((hurt.who,) == beat.targets and hurt.by and hurt.lost > 0 for hurt in beat.hurts)
    )


def scratches(run: Sequence[Beat]) -> Mention:
    """Several small wounds to one fighter, told as their sum."""
    hurts = [hurt for beat in run for hurt in beat.hurts]
    lost, first = sum(hurt.lost for hurt in hurts), hurts[0]
    people = {"who": tuple(dict.fromkeys(str(hurt.by) for hurt in hurts)), "whom": (first.who,)}
    return own_mention(
        "worn", {"lost": lost, "unit": first.unit, "tally": first.left is None}, people
    )


def is_failure(beat: Beat) -> bool:
    """Whether it is an attempt that came to nothing, with nothing else to tell."""
    return beat.is_plain and beat.failure is not None


def is_retried(beat: Beat, following: Beat) -> bool:
    """Whether a failure is followed at once by the same fighter's success against the same one."""
    is_same = (beat.actor, beat.targets) == (following.actor, following.targets)
    return is_same and is_failure(beat) and any(each.matters for each in following.outcomes)


def is_like_remark(beat: Beat, first: Beat) -> bool:
    """Whether it is a referee's line that says one thing: what `first` says, of someone else."""
    is_alone = len(beat.mentions) == len(beat.outcomes) == 1
    if not is_alone or beat.actor or beat.verbatim or beat.is_secret:
        return False
    (said,), (also,) = first.outcomes, beat.outcomes
    is_alike = beat.remarks == first.remarks and len(together((said, also))) == 1
    return beat is first or (is_alike and said.people != also.people)


def kills(beats: Sequence[Beat]) -> tuple[Sequence[Beat], list[Mention]]:
    """The leading beats in which one numbered family brings down another, as one mention."""
    family = beats[0].names.family
    found = list(takewhile(bool, map(_kill, beats)))
    alike = list(takewhile(lambda kill: [*map(family, kill)] == [*map(family, found[0])], found))
    if len(alike) < 2 or not all(map(family, alike[0])):
        return (), []
    killers, victims = zip(*alike, strict=True)
    return beats[: len(alike)], [own_mention("slain", {}, {"who": killers, "whom": victims})]


def _kill(beat: Beat) -> tuple[str, ...]:
    """Who brought down whom, if that is all that an exchange did."""
    marks = [each for each in beat.outcomes if each.matters]
    if not (beat.is_plain and beat.actor and marks and "fallen" in marks[-1].facts):
        return ()
    victim, killers = marks[-1].befell, marks[-1].people.get("who", ())
    is_clean = all(each.befell == victim and not each.is_setback for each in marks)
    return (killers[0], victim) if is_clean and killers and killers[0] != victim else ()
