"""Choosing which parts of one beat to tell."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from projections.story.beats import Beat
from projections.story.memory import Memory, action
from projections.story.parts import Part


def abridged(beat: Beat, memory: Memory) -> list[Part]:
    """The outcomes that matter, with the action and the lesser ones if they are fresh."""
    opening, outcomes = beat.opening, list(beat.outcomes)
    if not opening:
        return outcomes
    if not any(each.matters for each in outcomes):
        is_vain = beat.failure or all(each.is_miss for each in outcomes)
        outcomes = _best_blow(outcomes) if is_vain else outcomes
    elif not beat.is_unabridged and (_has_blows(outcomes[0]) or not memory.is_unhurried):
        is_fresh = memory.is_fresh(action(beat))
        outcomes = _from_the_fall(list(_worth_telling(outcomes, memory, is_fresh)))
        has_text = "text" in opening.facts
        if (has_text or not is_fresh) and (alone := _alone(outcomes[0], beat, has_text)):
            memory.note(*(each.key for each in outcomes))
            return joined(alone, outcomes[1:])
    memory.note(action(beat), *(each.key for each in outcomes))
    return joined(opening, outcomes)


def news(before: Sequence[Part], memory: Memory) -> Iterator[Part]:
    """What began a turn, less what recurs to no harm, such as a wound that has not killed."""
    for each in before:
        key = each.key, each.people.get("who")
        if each.key == "conditions.ended" or (each.matters and "gained" not in each.facts):
            yield each
        elif memory.is_fresh(key):
            memory.note(key)
            yield each


def joined(opening: Part | None, outcomes: Sequence[Part]) -> list[Part]:
    """An action and its outcomes, in words that repeat as little of it as they can."""
    if not opening or "who" not in opening.people:
        return [*filter(None, [opening]), *outcomes]
    return [opening, *(each.after_naming(opening.people["who"][0]) for each in outcomes)]


def leads_into(bare: Beat, beat: Beat) -> bool:
    """Whether a beat is the same fighter's next deed, or what came of the one he declared."""
    if not bare.actor or bare.outcomes or not bare.opening or bare.is_secret or beat.is_secret:
        return False
    if beat.actor or not beat.outcomes:
        return beat.actor == bare.actor and beat.opening is not None
    first = beat.outcomes[0]
    return first.people.get("by") == (bare.actor,) or (first.befell,) == bare.targets


def led_in(bare: Beat, parts: Sequence[Part]) -> list[Part]:
    """A bare action and what followed. After "Lyra attacked the Orc", who hurt it is plain."""
    return joined(bare.opening, [_without_cause(each, bare.actor) for each in parts])


def _without_cause(part: Part, actor: str | None) -> Part:
    if part.key not in ("hurt", "felled") or part.people.get("by") != (actor,):
        return part
    each = " each" if part.key == "hurt" and len(part.people["whom"]) > 1 else ""
    return replace(part, templates=tuple(template + each for template in part.phrase.story))


def _worth_telling(outcomes: Sequence[Part], memory: Memory, is_fresh: bool) -> Iterator[Part]:
    """Those that matter, the lesser ones that follow from them, and any that are fresh."""
    has_mattered = False
    for each in outcomes:
        has_mattered |= each.matters
        if each.is_setback:
            adds_colour = is_fresh and memory.is_fresh(each.key) and not _has_blows(each)
        else:
            adds_colour = has_mattered or memory.is_fresh(each.key)
        if each.matters or (adds_colour and not (each.phrase.minor or each.facts.get("repeat"))):
            yield each


def _from_the_fall(outcomes: Sequence[Part]) -> list[Part]:
    """Less the wounds of a fighter who then falls, unless his fall is a twist on them."""
    falls = {
        each.facts["fallen"]: place
        for place, each in enumerate(outcomes)
        if "fallen" in each.facts and each.people.get("whom") and not each.phrase.contrary
    }
    first_wound = next(place for place, each in enumerate(outcomes) if each.matters)
    return [
        each
        for place, each in enumerate(outcomes)
        if not first_wound <= place < falls.get(each.befell, 0)
    ]


def _alone(outcome: Part, beat: Beat, has_text: bool) -> Part | None:
    """The outcome in words that make the action needless, if it has any."""
    targets = [outcome.befell] if outcome.befell in beat.targets else beat.targets[:1]
    alone = outcome.naming([str(beat.actor), *targets], ["text"] if has_text else [])
    return None if outcome.phrase.contrary else alone


def _best_blow(outcomes: Sequence[Part]) -> list[Part]:
    """Of several blows that all failed, the best stands for them: one that was not just a miss."""
    kept = [each for each in outcomes if not each.is_miss]
    was_stopped = any(each.is_setback for each in kept)
    return list({each.key: each for each in (kept if was_stopped else outcomes)}.values())


def _has_blows(part: Part) -> bool:
    """Whether the exchange that a part belongs to had several blows."""
    return int(part.facts.get("has:to-hit", 0)) > 1
