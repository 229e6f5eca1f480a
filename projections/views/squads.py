"""Rows of the board that say the same of a squad or a numbered family, taken together."""

from collections import Counter

from msgspec import Struct

from projections.views.board import Board, Row

SMALLEST_FAMILY = 4
"""Fewer numbered fighters than this are quicker to read one to a row."""


class RowGroup(Struct, frozen=True):
    """Fighters who stand alike. `name` is their squad's or their family's, or a lone fighter's."""

    name: str
    rows: tuple[Row, ...]

    @property
    def numbers(self) -> list[int]:
        """Their numbers, if they are all of one numbered family."""
        parts = [_family(row) for row in self.rows]
        is_family = all(stem == self.name and number for stem, number in parts)
        return [int(number) for _, number in parts] if is_family else []


def grouped_rows(board: Board) -> list[RowGroup]:
    """The rows in order, with those alike joined to the first. Whoever is due has his own."""
    rows, state = board.rows, board.fight.state
    sizes = Counter(_family(row)[0] for row in rows if _family(row)[1])
    groups: dict[tuple[object, ...], list[Row]] = {}
    for row in rows:
        stem, number = _family(row)
        squad = state.get(row.id, "squad") if "squad" in board.fight.book.fields else None
        is_family = bool(number) and (bool(squad) or sizes[stem] >= SMALLEST_FAMILY)
        name = stem if is_family else str(squad or "")
        alike = squad, row.side, row.cells, row.markers, row.defences, row.is_out
        groups.setdefault((name, *alike) if name and not row.is_due else (row.name,), []).append(
            row
        )
    return [
        RowGroup(str(key[0]) if len(some) > 1 else some[0].name, tuple(some))
        for key, some in groups.items()
    ]


def _family(row: Row) -> tuple[str, str]:
    stem, _, number = row.name.rpartition(" ")
    return (stem, number) if stem and number.isdecimal() else (row.name, "")
