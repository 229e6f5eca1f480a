"""How the fighters of two states of a fight differ."""

from collections.abc import Iterator

from combat_es.model.chronicle import Chronicle
from combat_es.model.sheet import public_name, public_value
from projections.account import Change


def differences(before: Chronicle, after: Chronicle, *, board_only: bool) -> Iterator[Change]:
    """The fields of those who are in both. With `board_only`, just those that the board shows."""
    book, state = after.book, after.state
    for who in (who for who in state.names if who in before.state.names):
        old, new = before.state.fields[who], state.fields[who]
        for field in old | new:
            entry, name = book.field(field), public_name(book, state, field)
            is_shown = not entry or entry.board not in ("", "due", "tiebreak") or field == "out"
            if name and old.get(field) != new.get(field) and (is_shown or not board_only):
                was = public_value(book, before.state, field, old.get(field))
                yield Change(
                    state.name(who), name, was, public_value(book, state, field, new.get(field))
                )
