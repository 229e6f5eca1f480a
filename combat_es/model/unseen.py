"""Which fighters the players do not know to exist."""

from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State


def is_unseen(book: Rulebook, state: State, who: str) -> bool:
    """Whether `unseen=yes` is in force. In freeform it is an ordinary field unless `book=full`."""
    applies = book.name != "freeform" or state.options.get("book") == "full"
    return applies and state.get(who, "unseen") is True
