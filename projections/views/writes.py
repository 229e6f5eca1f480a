"""What a write did, as its viewer may see it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from combat_es.model.fold import AuditItem
from combat_es.model.step import Step
from projections.secrecy.seen import Seen
from projections.views.board import Board, board
from projections.views.changes import Change, differences
from projections.views.step import StepView, latest_steps


class Recorded(Struct, frozen=True):
    """The result of a line or an answer.

    Attributes:
        step: The step that was written. None for a check, or if the viewer may see none of it.
        resumed: The waiting step, if the new one went in ahead of it and it was decided again.
        is_check: Whether the line was an `expect` or a comment, which makes no step.
        before: The steps that an `auto` line made before `step`.
    """

    step: StepView | None
    resumed: StepView | None
    board: Board
    is_check: bool = False
    before: tuple[StepView, ...] = ()


class TimelineMove(Struct, frozen=True):
    """Steps that left the viewer's timeline, came back to it, or now read otherwise."""

    kind: Literal["undone", "restored", "changed"]
    steps: tuple[Step, ...]


class Moved(Struct, frozen=True):
    """The result of an undo, a redo or a rewind. Only the referee gets items of the audit."""

    moves: tuple[AuditItem | TimelineMove, ...]
    changes: tuple[Change, ...]
    board: Board


def recorded(fight: Seen, written: int | None, last: int, before: Sequence[int] = ()) -> Recorded:
    """`written` and `last` are the numbers of the new step and of the referee's last one."""
    if written is None:
        return Recorded(None, None, board(fight), is_check=True)
    count = len(before) + (1 if written == last else 2)
    views = {view.number: view for view in latest_steps(fight, count)}
    return Recorded(
        views.get(written),
        views.get(last) if last != written else None,
        board(fight),
        before=tuple(views[number] for number in before if number in views),
    )


def moved(before: Seen, after: Seen, items: Sequence[AuditItem]) -> Moved:
    changes = tuple(differences(before, after, board_only=True))
    if after.is_whole:
        return Moved(tuple(items), changes, board(after))
    # A value that has gone may only have been hidden.
    shown = tuple(change for change in changes if change.new is not None)
    return Moved(tuple(move for move in _moves(before, after) if move.steps), shown, board(after))


def _moves(before: Seen, after: Seen) -> Iterator[TimelineMove]:
    old, new = ({step.number: step for step in fight.steps} for fight in (before, after))
    yield TimelineMove("undone", tuple(step for step in before.steps if step.number not in new))
    yield TimelineMove("restored", tuple(step for step in after.steps if step.number not in old))
    changed = (s for s in after.steps if _as_read(old.get(s.number, s)) != _as_read(s))
    yield TimelineMove("changed", tuple(changed))


def _as_read(step: Step) -> object:
    """What a reader notices of a step, which leaves out its bookkeeping."""
    outcomes = [
        (each.rule, each.outcome, each.details) for each in step.resolutions if each.outcome
    ]
    return step.text, outcomes
