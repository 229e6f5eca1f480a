"""A what-if: the two timelines side by side, and how each ends."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from combat_es.errors import listed
from combat_es.model.chronicle import Chronicle, spans
from combat_es.model.data import spelled
from combat_es.model.revision import Revision
from combat_es.model.sheet import sheets
from combat_es.model.state import State
from projections import account, board
from projections.account import Account
from projections.differences import differences
from projections.text import Line, columns, dim, indented, strong, wrapped
from projections.two_columns import Told, row, side_by_side


def data(revision: Revision) -> dict[str, Any]:
    stop, before, after = revision.stopped, revision.before, revision.after
    stopped = stop and {"step": stop.step, "reason": stop.reason}
    if stopped and stop and (question := stop.question):
        stopped |= {"who": state_at_stop(revision).name(question.who), "key": question.key}
    return {
        "changes": revision.changes.spelled,
        "first_difference": revision.first_difference,
        "stopped": stopped,
        "fighters": sheets(after.book, after.state),
        "winner": {"recorded": board.winner(before.state), "whatif": board.winner(after.state)},
        "passes": revision.passes,
        "dropped": [{"step": each.step, "reason": each.reason} for each in revision.illegal],
        "warnings": list(warnings(revision)),
    }


def state_at_stop(revision: Revision) -> State:
    """The changed timeline's state, with as much of the stopped step as could be played."""
    state = revision.after.state.copy()
    if revision.stopped and revision.stopped.partial:
        state.apply(revision.stopped.partial)
    return state


def lines(revision: Revision, *, with_stop: bool = True) -> list[Line]:
    """Without `with_stop`, the caller says why the replay stops."""
    out: list[Line] = [strong(f"What if: {', '.join(revision.changes.spelled)}")]
    if revision.first_difference is None:
        out.append("It makes no difference: with the same dice, every step has the same result.")
        return [*out, *_warning_lines(revision)]
    out += [f"The first difference is at step {revision.first_difference}.", ""]
    out += [row(dim("As recorded"), dim("What if")), *_timelines(revision)]
    if with_stop and (stop := revision.stopped):
        out += ["", *wrapped(f"The replay stops at step {stop.step}. {stop.reason}", tone="warn")]
    return [*out, *_endings(revision), *_warning_lines(revision)]


def warnings(revision: Revision) -> Iterator[str]:
    for hidden in revision.hidden:
        yield (
            f"Step {hidden.step} sets {revision.after.state.name(hidden.who)}'s {hidden.field} "
            "outright, which hides the change from there on."
        )
    for number, answer in revision.unused:
        state = revision.after.state
        whose = f"{state.name(answer.who)}'s " if answer.who else ""
        value = state.name(answer.value)
        yield f"Nothing in step {number} asks for {whose}{answer.key}={value}, so it is only spare."
    was, now = revision.before.state.round, revision.after.state.round
    if revision.passes and not revision.stopped and was != now:
        yield (
            f"The fight now ends in round {now}, not {was}, because those who are due but have no "
            f"recorded action pass (step {spans(revision.passes)})."
        )
    if revision.drift:
        steps = spans([each.stored.number for each in revision.drift])
        yield f"Today's rules would alter step {steps} even with no change. See `combat verify`."


def _warning_lines(revision: Revision) -> list[Line]:
    notes = [f"Step {each.step} is dropped as illegal. {each.reason}" for each in revision.illegal]
    notes += [f"Warning: {warning}" for warning in warnings(revision)]
    return [
        *([""] if notes else []),
        *(line for note in notes for line in wrapped(note, tone="warn")),
    ]


def _timelines(revision: Revision) -> Iterator[Line]:
    old, new = (_told(fight, revision.keep) for fight in (revision.before, revision.after))
    stop = revision.stopped
    if stop and stop.partial:
        told = account.account(revision.after.book, state_at_stop(revision), stop.partial)
        new[stop.step] = stop.partial, told
    order = _merged(list(old), list(new))
    first = revision.first_difference
    order = order[order.index(first) :] if first in order else []
    if stop and stop.step in order:
        order = order[: order.index(stop.step) + 1]

    def is_same(number: int) -> bool:
        if number not in old or number not in new:
            return False
        return number != first and _gist(old[number][1]) == _gist(new[number][1])

    for same, run in groupby(order, key=is_same):
        numbers = list(run)
        if same:
            yield dim(f"Step{'s' * (len(numbers) > 1)} {spans(numbers)}: the same")
            continue
        for number in numbers:
            absent = "(cannot be played)" if stop and number == stop.step else "(dropped)"
            yield from side_by_side(old.get(number), new.get(number), absent)


def _gist(told: Account) -> object:
    return told.heading, [b.sentence for b in told.beats if b.sentence], told.changes, told.waiting


def _told(fight: Chronicle, keep: int) -> dict[int, Told]:
    return {
        step.number: (step, account.account(fight.book, state, step))
        for position, (step, state) in enumerate(fight.walk())
        if position >= keep
    }


def _merged(old: Sequence[int], new: Sequence[int]) -> list[int]:
    """Both orders as one. A change never reorders the steps that the two share."""
    shared, merged, rest = set(old) & set(new), [], list(reversed(new))
    for number in old:
        while rest and rest[-1] not in shared:
            merged.append(rest.pop())
        if number in shared:
            rest.pop()
        merged.append(number)
    return [*merged, *reversed(rest)]


def _endings(revision: Revision) -> list[Line]:
    before, after, title = revision.before, revision.after, "How they end"
    if stop := revision.stopped:
        title = f"How they stand just before step {stop.step}"
        played = {step.number for step in after.steps}
        reached = [n for n, step in enumerate(before.steps) if step.number in played]
        numbers = [step.number for step in before.steps]
        last = numbers.index(stop.step) - 1 if stop.step in numbers else max(reached, default=0)
        before = before.until(numbers[max(last, 0)])
    changed: dict[str, list[account.Change]] = {}
    for change in differences(before, after, board_only=True):
        changed.setdefault(change.who, []).append(change)
    rows: list[list[Line]] = [["", "", dim("as recorded"), dim("what if")]]
    for who, changes in changed.items():
        for change in changes:
            name = who if change is changes[0] else ""
            rows.append([name, change.field, spelled(change.old), spelled(change.new)])
    was, now = before.state.names, after.state.names
    rows += [[name, "", "there", "not there"] for who, name in was.items() if who not in now]
    rows += [[name, "", "not there", "there"] for who, name in now.items() if who not in was]
    alike = [name for who, name in now.items() if who in was and name not in changed]
    if stop and not rows[1:]:
        return ["", *wrapped(verdict(revision))] if board.winner(revision.before.state) else []
    out: list[Line] = ["", strong(title), *(indented(columns(rows)) if rows[1:] else [])]
    out += wrapped(f"The same either way: {listed(alike, 'and')}.", "  ") if alike else []
    return [*out, *wrapped(verdict(revision))]


def verdict(revision: Revision) -> str:
    """Whether the winner changes."""
    was, now = (board.winner(fight.state) for fight in (revision.before, revision.after))
    if was == now:
        return f"Either way, the winner is {was}." if was else "Nobody has won yet, either way."
    if revision.stopped and now is None:
        return f"As recorded, the winner is {was}. Here nobody has won when the replay stops."
    return f"The winner changes: {was or 'nobody yet'} as recorded, {now or 'nobody yet'} here."
