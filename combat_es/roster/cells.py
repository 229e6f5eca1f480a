"""A roster that has been parsed into text cells, whatever its format."""

from msgspec import Struct, field

from combat_es.errors import Refused


class RosterCell(Struct, frozen=True):
    """One value as text. `field` is spelled as on an `add` line; `where` is for messages.

    An optional cell that cannot be read is left out with a note. Any other refuses the roster.
    """

    field: str
    text: str
    where: str
    is_optional: bool = False


class Record(Struct, frozen=True):
    """One fighter's cells: a row, a table, an actor or a stat block.

    `unknown` names what the system has no field for. Like `problems`, it is reported only if the
    fighter is picked. If the name `may_repeat`, a second of that name is numbered, not refused.
    """

    cells: list[RosterCell]
    where: str
    unknown: list[str] = field(default_factory=list)
    problems: list[Refused] = field(default_factory=list)
    may_repeat: bool = False

    @property
    def name(self) -> str:
        return next((cell.text for cell in self.cells if cell.field == "name" and cell.text), "")


class ParsedRoster(Struct, frozen=True):
    """A file's records, and the warnings and problems that concern them all."""

    records: list[Record]
    warnings: list[str] = field(default_factory=list)
    problems: list[Refused] = field(default_factory=list)
