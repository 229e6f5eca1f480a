"""`show --json`. The JSON of every write includes it."""

from combat_es.model.chronicle import Summary
from projections.views.board import Board


def data(board: Board) -> Summary:
    return board.summary
