"""Choosing which mentions of one beat to tell."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from projections.story.beats import Beat
from projections.story.memory import Memory, action_key
from projections.story.mentions import Mention


def abridged(beat: Beat, memory: Memory) -> list[Mention]:
    """The outcomes that matter, with the action and the lesser ones if they are fresh."""
    opening, outcomes = beat.opening, list(beat.outcomes)
    if not opening:
        return outcomes
    if not any(each.matters for each in outcomes):
        is_vain = beat.failure or all(each.is_miss for each in outcomes)
        outcomes = _best_blow(outcomes) if is_vain else outcomes
    elif not beat.is_unabridged and (_has_blows(outcomes[0]) or not memory.is_opening):
        is_fresh = memory.is_fresh(action_key(beat))
        outcomes = _from_the_fall(list(_worth_telling(outcomes, memory, is_fresh)))
        has_text = "text" in opening.facts
        if (has_text or not is_fresh) and (alone := _alone(outcomes[0], beat, has_text)):
            memory.note(*(each.key for each in outcomes))
            return joined(alone, outcomes[1:])
    memory.note(action_key(beat), *(each.key for each in outcomes))
    return joined(opening, outcomes)


def fresh_preludes(before: Sequence[Mention], memory: Memory) -> Iterator[Mention]:
    """What happened as a turn began, leaving out anything harmless that was lately told."""
    for each in before:
        key = each.key, each.people.get("who")
        if each.key == "conditions.ended" or (each.matters and "gained" not in each.facts):
            yield each
        elif memory.is_fresh(key):
            memory.note(key)
            yield each


def joined(opening: Mention | None, outcomes: Sequence[Mention]) -> list[Mention]:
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


def led_in(bare: Beat, mentions: Sequence[Mention]) -> list[Mention]:
    """A bare action and what followed. After "Lyra attacked the Orc", who hurt it is plain."""
    return joined(bare.opening, [_without_cause(each, bare.actor) for each in mentions])


def _without_cause(mention: Mention, actor: str | None) -> Mention:
    if mention.key not in ("hurt", "felled") or mention.people.get("by") != (actor,):
        return mention
    each = " each" if mention.key == "hurt" and len(mention.people["whom"]) > 1 else ""
    return replace(mention, templates=tuple(template + each for template in mention.phrase.story))


def _worth_telling(
    outcomes: Sequence[Mention], memory: Memory, is_fresh: bool
) -> Iterator[Mention]:
    """The outcomes that matter, the lesser ones that follow them, and any that are fresh."""
    has_mattered = False
    for each in outcomes:
        has_mattered |= each.matters
        if each.is_setback:
            adds_colour = is_fresh and memory.is_fresh(each.key) and not _has_blows(each)
        else:
            adds_colour = has_mattered or memory.is_fresh(each.key)
        if each.matters or (adds_colour and not (each.phrase.minor or each.facts.get("repeat"))):
            yield each


def _from_the_fall(outcomes: Sequence[Mention]) -> list[Mention]:
    """The outcomes without the wounds of a fighter who then falls, unless "but" joins the fall."""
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


def _alone(outcome: Mention, beat: Beat, has_text: bool) -> Mention | None:
    """The outcome in words that make the action needless, if it has any."""
    targets = [outcome.befell] if outcome.befell in beat.targets else beat.targets[:1]
    alone = outcome.naming([str(beat.actor), *targets], ["text"] if has_text else [])
    return None if outcome.phrase.contrary else alone


def _best_blow(outcomes: Sequence[Mention]) -> list[Mention]:
    """The outcomes of several failed blows, each kind once, without misses if any was stopped."""
    kept = [each for each in outcomes if not each.is_miss]
    was_stopped = any(each.is_setback for each in kept)
    return list({each.key: each for each in (kept if was_stopped else outcomes)}.values())


def _has_blows(mention: Mention) -> bool:
    """Whether the exchange that a mention belongs to had several blows."""
    return int(mention.facts.get("has:to-hit", 0)) > 1
