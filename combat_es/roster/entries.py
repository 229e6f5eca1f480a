"""A roster as text, whichever kind of file it came from."""

from msgspec import Struct


class Cell(Struct, frozen=True):
    """`field` is spelled as on an `add` line, and `place` says where a message should point."""

    field: str
    text: str
    place: str


class Entry(Struct, frozen=True):
    """One row or table."""

    cells: list[Cell]
    place: str


class Listing(Struct, frozen=True):
    entries: list[Entry]
    warnings: list[str]
