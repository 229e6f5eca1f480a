"""Which fighters the players do not know to exist."""

from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State


def flags_apply(book: Rulebook, state: State) -> bool:
    """Whether `unseen` and `auto` act. In freeform they are ordinary fields unless `book=full`."""
    return book.name != "freeform" or state.options.get("book") == "full"


def is_unseen(book: Rulebook, state: State, who: str) -> bool:
    """Whether `unseen=yes` is in force."""
    return flags_apply(book, state) and state.get(who, "unseen") is True
