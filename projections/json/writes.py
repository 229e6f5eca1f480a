"""What `record`, `answer`, `roster`, `undo`, `redo` and `rewind` print with `--json`."""

from combat_es.model.chronicle import Summary
from projections.json import board, step
from projections.json.shapes import printed_by
from projections.views.writes import Moved, Recorded
from projections.wording.audit import what_was_done


@printed_by("answer", "record", "roster")
class RecordedData(Summary):
    recorded: step.StepData | None


@printed_by("redo", "rewind", "undo")
class MovedData(Summary):
    did: list[str]


def recorded(result: Recorded) -> RecordedData | Summary:
    """A check makes no step, so it gives just the board."""
    if result.is_check:
        return board.data(result.board)
    written = step.data(result.step) if result.step else None
    return RecordedData(recorded=written, **board.data(result.board))


def moved(result: Moved) -> MovedData:
    return MovedData(did=list(map(what_was_done, result.moves)), **board.data(result.board))
