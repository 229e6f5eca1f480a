"""Which of a roster's fighters to add, on which side, and how many of each."""

from collections.abc import Sequence

from msgspec import Struct

from combat_es.roster.cells import Cell, Record
from combat_es.spelling import find


class Selection(Struct, frozen=True):
    """The names to pick, if not all; and a side and a count that override the file's."""

    only: Sequence[str] = ()
    side: str | None = None
    count: int | None = None

    def apply(self, records: list[Record]) -> list[Record]:
        """The records that are picked, with the side and the count put in."""
        if self.only:
            names = {
                str(n): cell.text
                for n, record in enumerate(records)
                for cell in record.cells
                if cell.field == "name"
            }
            records = [records[int(find(name, names, "fighter"))] for name in self.only]
        given = {"side": self.side, "count": self.count}
        cells = [Cell(key, str(value), key) for key, value in given.items() if value is not None]
        return [
            Record([c for c in record.cells if given.get(c.field) is None] + cells, record.where)
            for record in records
        ]
