"""The board as text, under the name that the first release documented.

New code should use `projections.View` and `projections.terminal.board`.
"""

from combat_es import Chronicle
from projections.secrecy import for_referee
from projections.terminal import board as terminal
from projections.text import TextLine
from projections.views.board import board


def lines(fight: Chronicle) -> list[TextLine]:
    """The board of a chronicle, with all that it holds."""
    return terminal.lines(board(for_referee(fight)))
