"""A roster that has been parsed into text cells, from either file format."""

from msgspec import Struct


class Cell(Struct, frozen=True):
    """One value as text. `field` is spelled as on an `add` line; `where` is for messages."""

    field: str
    text: str
    where: str


class Record(Struct, frozen=True):
    """The cells of one CSV row or TOML table."""

    cells: list[Cell]
    where: str


class ParsedRoster(Struct, frozen=True):
    """A file's records, and a warning for each thing that was left out."""

    records: list[Record]
    warnings: list[str]
