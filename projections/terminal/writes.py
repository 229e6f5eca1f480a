"""What a write did, as lines of text."""

from projections.terminal import board, step
from projections.text import Span, TextLine, indented
from projections.views.step import StepView
from projections.views.writes import Moved, Recorded
from projections.wording.changes import by_fighter

NOTHING_TO_SHOW = "Done. None of it can be shown to the players."


def recorded(result: Recorded, earlier: StepView | None = None) -> list[TextLine]:
    """A new step and who is due. `earlier` is the waiting step as it has already been shown."""
    if result.is_check:
        return ["As expected."]
    views = filter(None, (*result.before, result.step, result.resumed))
    told = [line for view in views for line in step.lines(view, earlier)]
    return [*(told or [NOTHING_TO_SHOW]), *board.who_is_due(result.board)]


def moved(result: Moved, *, with_question: bool = True) -> list[TextLine]:
    """What an undo, a redo or a rewind did, and how the board changed."""
    from projections.wording.audit import what_was_done

    changed: list[TextLine] = [Span(text, "warn") for text in by_fighter(result.changes)]
    if with_question and result.board.question:
        changed.append(board.waiting(result.board))
    done = list(map(what_was_done, result.moves)) or [NOTHING_TO_SHOW]
    return [*done, *indented(changed), *board.who_is_due(result.board)]
