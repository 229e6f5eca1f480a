"""Summing up a run of like exchanges in a few parts."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from projections.story.beats import Beat
from projections.story.own_phrases import own_part
from projections.story.parts import Facts, Part, together

MOST_PARTS = 2
"""A run of failures that would take more is told as one lull."""


def failures(run: Sequence[Beat]) -> list[Part]:
    """Attempts that came to nothing: deadlocks, then each kind of failure with all who met it."""
    attempts = {(str(beat.actor), beat.targets[0]): beat for beat in run}
    parts: list[Part] = []
    kinds: dict[tuple[str, str], list[Beat]] = {}
    paired: set[str] = set()
    for (actor, target), beat in attempts.items():
        if (target, actor) not in attempts:
            kinds.setdefault((str(beat.failure), "" if _is_miss(beat) else target), []).append(beat)
        elif target not in paired:
            paired.add(actor)
            parts.append(own_part("deadlock", {}, {"who": (actor,), "whom": (target,)}))
    parts += (_failure(kind, alike) for (kind, _), alike in kinds.items())
    if len(parts) > MOST_PARTS:
        return [own_part("lull", {}, {"who": tuple(actor for actor, _ in attempts)})]
    return parts


def _is_miss(beat: Beat) -> bool:
    return beat.failure == "missed"


def _failure(kind: str, alike: Sequence[Beat]) -> Part:
    actors = tuple(dict.fromkeys(str(beat.actor) for beat in alike))
    targets = tuple(dict.fromkeys(beat.targets[0] for beat in alike))
    facts: Facts = {"scattered": len(actors) > 1 and len(targets) > 1}
    # What all of them share may colour the words: a margin, or the rule that stopped them.
    shared = set.intersection(*(set(_traits(beat)) for beat in alike))
    return own_part(
        kind, {**facts, **dict.fromkeys(shared, True)}, {"who": actors, "whom": targets}
    )


def _traits(beat: Beat) -> Iterator[str]:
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


def scratches(run: Sequence[Beat]) -> Part:
    """Several of those to one fighter, added up."""
    hurts = [hurt for beat in run for hurt in beat.hurts]
    lost, first = sum(hurt.lost for hurt in hurts), hurts[0]
    people = {"who": tuple(dict.fromkeys(str(hurt.by) for hurt in hurts)), "whom": (first.who,)}
    return own_part("worn", {"lost": lost, "unit": first.unit, "tally": first.left is None}, people)


def is_failure(beat: Beat) -> bool:
    """Whether it is an attempt that came to nothing, with nothing else to tell."""
    return beat.is_plain and beat.failure is not None


def is_retried(beat: Beat, following: Beat) -> bool:
    """Whether a failure is followed at once by the same fighter's success against the same one."""
    is_same = (beat.actor, beat.targets) == (following.actor, following.targets)
    return is_same and is_failure(beat) and any(each.matters for each in following.outcomes)


def is_like_remark(beat: Beat, first: Beat) -> bool:
    """Whether it is a referee's line that says one thing: what `first` says, of someone else."""
    is_alone = len(beat.parts) == len(beat.outcomes) == 1
    if not is_alone or beat.actor or beat.verbatim or beat.is_secret:
        return False
    (said,), (also,) = first.outcomes, beat.outcomes
    is_alike = beat.remarks == first.remarks and len(together((said, also))) == 1
    return beat is first or (is_alike and said.people != also.people)


def slaughter(beats: Sequence[Beat]) -> tuple[Sequence[Beat], list[Part]]:
    """The first of these in which fighters of one numbered family bring down those of another."""
    family = beats[0].names.family
    kills = list(takewhile(bool, map(_kill, beats)))
    alike = list(takewhile(lambda kill: [*map(family, kill)] == [*map(family, kills[0])], kills))
    if len(alike) < 2 or not all(map(family, alike[0])):
        return (), []
    killers, victims = zip(*alike, strict=True)
    return beats[: len(alike)], [own_part("slain", {}, {"who": killers, "whom": victims})]


def _kill(beat: Beat) -> tuple[str, ...]:
    """Who brought down whom, if that is all that an exchange did."""
    marks = [each for each in beat.outcomes if each.matters]
    if not (beat.is_plain and beat.actor and marks and "fallen" in marks[-1].facts):
        return ()
    victim, killers = marks[-1].befell, marks[-1].people.get("who", ())
    is_clean = all(each.befell == victim and not each.is_setback for each in marks)
    return (killers[0], victim) if is_clean and killers and killers[0] != victim else ()
