"""What a passage rests on: each roll with its purpose, and then all the arithmetic."""

from collections.abc import Iterator

from combat_es.model.arithmetic import Check
from combat_es.model.events import Chosen, Resolved
from combat_es.model.lines import RollLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections import account, working
from projections.pools import Pool, checks_by_place, pooled
from projections.story import Detail
from projections.text import capitalised


def evidence(book: Rulebook, state: State, step: Step, detail: Detail) -> Iterator[str]:
    if detail == "story":
        return
    events = pooled(step.happenings)
    checks = checks_by_place(events)
    for place, event in enumerate(events):
        if isinstance(event, Pool):
            check = next(iter(checks.get(place, ())), None)
            yield _roll(book, state, step, event, check, detail)
        elif detail == "full":
            yield from _reasoning(state, event)
    if detail == "full":
        yield from (
            f"{change.who}: {change}" for change in account.account(book, state, step).changes
        )


def _roll(
    book: Rulebook, state: State, step: Step, roll: Pool, check: Check | None, detail: Detail
) -> str:
    if isinstance(step.line, RollLine):
        purpose = step.line.reason or step.line.dice
    elif check and check.needed.label.startswith("to "):
        purpose = check.needed.label
    else:
        purpose = book.keys[roll.key].summary if roll.key in book.keys else roll.key
    who = state.name(roll.who) if roll.who else capitalised(state.name(None))
    words = f"{who}, {purpose}: {working.faces(roll.faces)} on {roll.dice}"
    if check and check.needed.terms:
        told = working.needed if detail == "full" else working.bound
        words += f", needing {told(check.needed, check.over)}"
    which = "" if roll.auto_rolled == roll.faces else f" {working.faces(roll.auto_rolled)}"
    return words + (f", {working.AUTO}{which}" if roll.auto_rolled else "")


def _reasoning(state: State, event: Chosen | Resolved) -> Iterator[str]:
    if isinstance(event, Resolved):
        unrolled = (check for check in event.checks if not check.rolls)
        yield from (f"{state.name(check.who)}: {working.checked(check)}" for check in unrolled)
        yield from (capitalised(working.added_up(total)) for total in event.sums if total.terms)
    elif event.source == "typed":
        choice = state.name(event.choice)
        yield f"{state.name(event.who)} chose {event.key}: {choice}"
