"""What a passage rests on: each roll with its purpose, and then all the arithmetic."""

from collections.abc import Iterator

from combat_es.model.arithmetic import Check
from combat_es.model.events import Chosen, Resolved, Rolled
from combat_es.model.lines import RollLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections import account, working
from projections.story import Detail
from projections.story.sentences import capitalised


def evidence(book: Rulebook, state: State, step: Step, detail: Detail) -> Iterator[str]:
    if detail == "story":
        return
    checks = [check for resolved in step.resolutions for check in resolved.checks]
    for event in step.happenings:
        if isinstance(event, Rolled):
            yield _roll(book, state, step, event, _check_of(event, checks), detail)
        elif detail == "full":
            yield from _reasoning(state, event)
    if detail == "full":
        yield from (
            f"{change.who}: {change}" for change in account.account(book, state, step).changes
        )


def _check_of(roll: Rolled, unmatched: list[Check]) -> Check | None:
    """Takes the test that this roll was made for out of `unmatched`."""
    for place, check in enumerate(unmatched):
        if (check.who, check.key) == (roll.who, roll.key) and check.rolls:
            return unmatched.pop(place) if check.rolls in (roll.faces, (sum(roll.faces),)) else None
    return None


def _roll(
    book: Rulebook, state: State, step: Step, roll: Rolled, check: Check | None, detail: Detail
) -> str:
    if isinstance(step.line, RollLine):
        purpose = step.line.reason or step.line.dice
    elif check and check.needed.label.startswith("to "):
        purpose = check.needed.label
    else:
        purpose = book.keys[roll.key].summary if roll.key in book.keys else roll.key
    who = state.name(roll.who) if roll.who else capitalised(state.name(None))
    dice = working.dice(len(roll.faces), roll.sides)
    words = f"{who}, {purpose}: {working.faces(roll.faces)} on {dice}"
    if check and check.needed.terms:
        bound = f"{check.needed.total} or {'more' if check.over else 'less'}"
        words += (
            f", needing {working.needed(check.needed, check.over) if detail == 'full' else bound}"
        )
    return words + (", rolled by the program" if roll.source == "rolled" else "")


def _reasoning(state: State, event: Chosen | Resolved) -> Iterator[str]:
    if isinstance(event, Resolved):
        unrolled = (check for check in event.checks if not check.rolls)
        yield from (f"{state.name(check.who)}: {working.checked(check)}" for check in unrolled)
        yield from (capitalised(working.added_up(total)) for total in event.sums if total.terms)
    elif event.source == "typed":
        choice = state.get(event.choice, "name") or event.choice
        yield f"{state.name(event.who)} chose {event.key}: {choice}"
