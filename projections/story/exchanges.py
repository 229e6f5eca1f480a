"""What there is to tell of an action line."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from combat_es.model.events import Resolved
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from projections.story import facts, fallback, free_text, outcomes
from projections.story.beats import Beat, Failure
from projections.story.mentions import Mention, mention, slots_of, together
from projections.story.own_phrases import own_mention

QUOTING = '{who} declared "{text}"'
"""The template of an action such as `other`, which is told by the text on its line."""


def exchange(
    book: Rulebook,
    state: State,
    beat: Beat,
    line: ActionLine,
    recurrence: facts.Recurrence,
    is_brief: bool,
) -> Beat:
    """The beat of an action. One that `is_brief` does not number the blows."""
    step = beat.step
    remarks = (line.reason, line.force and f"allowed by the referee: {line.force}")
    beat = replace(beat, kind="exchange", remarks=tuple(filter(None, remarks)))
    entry = book.action(line.action, line.who)
    phrase = book.phrases.get(line.action) if entry else None
    if entry and line.who and phrase and not (phrase.story or phrase.when):
        words = fallback.exchange(book, state, step, beat.remarks)
        return replace(beat, verbatim=words, remarks=())
    before, told = outcomes.of_step(book, state, step, is_brief)
    known, people = facts.of_action(state, step, line)
    if _is_lost(step.resolutions, line.who, before):
        opening = None
    elif phrase:
        opening = _with_text(
            mention(line.action, phrase, known | recurrence, people), line, bool(told)
        )
    else:
        opening = free_text.declared(state, line, people)
    if not line.who:
        # Those who pass come first, so that those who fail are named beside what befalls them.
        told.sort(key=lambda each: each.key != "called-test.passed")
    if line.action == "start" and not line.who and is_brief:
        # Who is first shows in the first exchange.
        opening = None
    own = len(told) - len(list(_at_turns_end(told)))
    after = [each for each in told[own:] if not (is_brief and each.phrase.minor)]
    is_about_several = len(line.targets) > 1 or bool(line.who) != bool(line.targets)
    told = together(told[:own]) if is_about_several else told[:own]
    beat = replace(
        beat,
        before=tuple(together(before)),
        opening=opening,
        outcomes=tuple(told),
        after=tuple(together(after)),
        verbatim=fallback.unphrased(book, state, step),
        is_unabridged=outcomes.has_unspoken_loss(book, step),
    )
    if beat.is_silent and line.who and (line.text or beat.remarks):
        return replace(beat, opening=free_text.declared(state, line, people))
    return replace(beat, failure=_failure(beat, line))


def _is_lost(resolutions: Sequence[Resolved], actor: str | None, before: Sequence[Mention]) -> bool:
    """Whether the start of the turn ruled the action out."""
    return any(
        each.rule == "unable" and each.outcome and each.who == actor for each in resolutions
    ) or any(each.facts.get("fallen") == actor for each in before if actor)


def _with_text(opening: Mention | None, line: ActionLine, is_tested: bool) -> Mention | None:
    """The opening, with the words that were typed on the line."""
    if not opening or not line.text:
        return opening
    if opening.templates == (QUOTING,):
        deed = free_text.deed(line.text, is_tested)
        return own_mention("did", {"deed": deed, "text": line.text}, opening.people)
    if quoting := tuple(each for each in opening.templates if "text" in slots_of(each)):
        return replace(opening, templates=quoting)
    return replace(opening, templates=tuple(f"{each} ({{text}})" for each in opening.templates))


def _at_turns_end(told: Sequence[Mention]) -> Iterator[Mention]:
    for each in reversed(told):
        if each.matters or not each.phrase.apart:
            return
        yield each


def _failure(beat: Beat, line: ActionLine) -> Failure | None:
    is_attempt = beat.opening and beat.outcomes and len(line.targets) == 1 and beat.is_hostile
    if not is_attempt or line.text or beat.has_left_mark:
        return None
    if any(m.key.startswith("to-hit.") and not m.facts["actor"] for m in beat.outcomes):
        return None
    setbacks = [each for each in beat.outcomes if each.is_setback]
    if not setbacks or setbacks[-1] is not beat.outcomes[-1]:
        return None
    if all(each.is_miss and each.facts["actor"] for each in setbacks):
        return "missed"
    return "foiled" if any(m.people.get("who") == line.targets for m in setbacks) else "failed"
