"""`show --json`. The JSON of every write includes it."""

from combat_es.model.chronicle import Summary
from projections.json.shapes import printed_by
from projections.views.board import Board

printed_by("new", "record", "show")(Summary)


def data(board: Board) -> Summary:
    return board.summary
