"""Printing what a write did, with the shell's hint on how to go on."""

from typing import TYPE_CHECKING

from cli import output
from cli.context import LogContext
from combat_es.spelling import quote
from projections import View
from projections.terminal import writes
from projections.terminal.board import who_is_due
from projections.text import TextLine, dim
from projections.views.board import Board
from projections.views.step import StepView
from projections.views.writes import Moved, Recorded

if TYPE_CHECKING:
    from projections.views.log import Started


def recorded(
    context: LogContext,
    view: View,
    result: Recorded,
    *,
    ask: bool,
    as_json: bool,
    earlier: StepView | None = None,
) -> None:
    """Print a step. With `ask`, go on asking until it is done.

    `earlier` is the waiting step as it has already been printed.
    """
    if as_json:
        from projections.json import writes as shapes

        output.say_json(shapes.recorded(result))
    elif ask and not result.is_check:
        from cli.dialogue import Dialogue

        Dialogue(view, result, ask=True, earlier=earlier).ask_until_done()
        output.say_all(how_to_go_on(context, view.board(), with_status=True))
    else:
        hint = [] if result.is_check else how_to_go_on(context, result.board)
        output.say(*writes.recorded(result, earlier), *hint)


def started(result: "Started", *, as_json: bool) -> None:
    """Print how a fight begins."""
    from projections.json import board
    from projections.terminal import log

    output.report(result, log.started, lambda each: board.data(each.board), as_json)


def moved(context: LogContext, result: Moved, *, as_json: bool) -> None:
    """Print what an undo, a redo or a rewind did."""
    if as_json:
        from projections.json import writes as shapes

        output.say_json(shapes.moved(result))
    else:
        told = writes.moved(result, with_question=not context.is_at_prompt)
        output.say(*told, *how_to_go_on(context, result.board))


def how_to_go_on(context: LogContext, board: Board, *, with_status: bool = False) -> list[TextLine]:
    """The command that answers a waiting step; with `with_status`, or else who is due."""
    question = board.question
    if question is None:
        return who_is_due(board) if with_status else []
    if context.is_at_prompt:
        # The prompt is about to ask.
        return []
    if question.kind == "field":
        who = quote(board.fight.state.name(question.who))
        return [dim(f"Go on by recording: set {who} {question.key}=...")]
    return [dim(f"Go on with: combat answer {question.key}=...")]
