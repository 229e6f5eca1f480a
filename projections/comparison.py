"""A what-if: the two timelines side by side, and how each ends."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile, zip_longest
from textwrap import wrap
from typing import Any

from msgspec.structs import replace

from combat_es.errors import listed
from combat_es.model.chronicle import Chronicle, spans
from combat_es.model.data import spelled
from combat_es.model.revision import Drift, Revision
from combat_es.model.sheet import sheets
from combat_es.model.state import State
from combat_es.model.step import Step
from projections import account, board
from projections.account import Account
from projections.differences import differences
from projections.text import WIDTH, Line, Span, columns, dim, indented, strong, width, wrapped

HALF = (WIDTH - 5) // 2
MOST_ENDINGS = 4

Told = tuple[Step, Account]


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
    out += [_pair(dim("As recorded"), dim("What if")), *_timelines(revision)]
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
        value = state.get(answer.value, "name") or answer.value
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


def side_by_side(old: Told | None, new: Told | None, absent: str) -> Iterator[Line]:
    """One step in two columns. `absent` says why it is not in the second."""
    either = old or new
    assert either
    yield account.title(either[1])
    if old and new:
        left, right = _both(old, new)
    elif old:
        left, right = _column(old[1], brief=True), [dim(part) for part in wrap(absent, HALF)]
    else:
        left, right = [dim("(not in the record)")], _column(either[1])
    yield from (_pair(*cells) for cells in zip_longest(left, right, fillvalue=Span("")))


def _both(old: Told, new: Told) -> tuple[list[Span], list[Span]]:
    """The two columns, from just before they part."""
    pairs = zip(old[1].beats, new[1].beats, strict=False)
    skipped = max(0, len(list(takewhile(lambda pair: pair[0] == pair[1], pairs))) - 1)
    left, right = (
        [dim("...")] * bool(skipped) + _column(replace(told, beats=told.beats[skipped:]))
        for _, told in (old, new)
    )
    if left == right:
        # What differs is not in the account, such as a field of an `add`.
        left, right = ([Span(part) for part in wrap(step.text, HALF)] for step, _ in (old, new))
    if old[1].heading != new[1].heading:
        right[:0] = [strong(part) for part in wrap(new[1].heading, HALF)]
    return left, right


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


def _column(told: Account, *, brief: bool = False) -> list[Span]:
    texts: list[tuple[Span, str]] = []
    for beat in told.beats:
        evidence = () if brief else beat.evidence
        texts += [(Span(beat.sentence), ""), *((dim(fact), "  ") for fact in evidence)]
    texts += [(Span(text, "warn"), "") for text in account.by_fighter(told.changes)]
    texts += [(Span(f"Waiting: {told.waiting}", "bad"), "")] if told.waiting else []
    return [
        Span(part, span.tone)
        for span, indent in texts
        for part in wrap(span.text, HALF, initial_indent=indent, subsequent_indent=indent + "  ")
    ] or [dim("(nothing follows)")]


def _pair(left: Span, right: Span) -> Line:
    return ["  ", left, " " * (HALF - width(left)), dim(" | "), right]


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


def sweep_lines(revisions: Sequence[Revision]) -> list[Line]:
    """The readings that would have mattered, of all that were tried."""
    if not revisions:
        return ["No option has borne on this fight yet. Give a change: `combat whatif --help`."]
    mattered: list[Revision] = []
    idle: list[Revision] = []
    for each in revisions:
        (mattered if _matters(each) else idle).append(each)
    out: list[Line] = [
        strong(
            "These readings would have mattered:"
            if mattered
            else "No other reading would have mattered."
        )
    ]
    for each in mattered:
        gist = " ".join((f"It first differs at step {each.first_difference}.", *_upshots(each)))
        out += [Span(f"  combat whatif {each.changes.spelled[0]}", "good"), *wrapped(gist, "    ")]
    for label, differs in (
        ("Other rolls or outcomes, but everyone ends the same", True),
        ("No difference", False),
    ):
        some = [e.changes.spelled[0] for e in idle if (e.first_difference is not None) == differs]
        out += wrapped(f"{label}: {', '.join(some)}", tone="dim") if some else []
    return out


def _matters(revision: Revision) -> bool:
    """Other words for the same result do not. A stop does, and so does a field that counts."""

    def changes(fight: Chronicle) -> list[tuple[int, account.Change]]:
        return [
            (step.number, change)
            for step in fight.steps[revision.keep :]
            for field, change in account.changes(fight.book, fight.state, step)
            if not (entry := fight.book.field(field)) or entry.board or entry.role != "passing"
        ]

    if revision.first_difference is None:
        return False
    return bool(revision.stopped) or set(changes(revision.before)) != set(changes(revision.after))


def _upshots(revision: Revision) -> Iterator[str]:
    if stop := revision.stopped:
        yield f"The replay stops at step {stop.step}. {stop.reason}"
    else:
        changed = differences(revision.before, revision.after, board_only=True)
        ends = account.by_fighter(changed)
        if len(ends) > MOST_ENDINGS:
            ends[MOST_ENDINGS - 1 :] = [f"and {len(ends) - MOST_ENDINGS + 1} more"]
        yield f"At the end, {'; '.join(ends)}." if ends else "The board ends the same."
    if board.winner(revision.before.state) or board.winner(revision.after.state):
        yield verdict(revision)


def drift_lines(fight: Chronicle, drifts: Sequence[Drift]) -> Iterator[Line]:
    """Each drifted step with both its results."""
    drifted = {each.stored.number: each for each in drifts}
    yield _pair(dim("As stored"), dim("By today's rules"))
    for step, state in fight.walk():
        if each := drifted.get(step.number):
            today = None
            if each.today:
                then = state.copy()
                then.revert(step)
                then.apply(each.today)
                today = each.today, account.account(fight.book, then, each.today)
            stored = step, account.account(fight.book, state, step)
            yield from side_by_side(stored, today, f"Refused: {each.reason}")
