"""Which of a roster's fighters to add, on which side, and how many of each."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from combat_es.kit.kinds import NAME, Number
from combat_es.language.words import storable
from combat_es.limits import FIGHTERS
from combat_es.roster.cells import ParsedRoster, Record, RosterCell
from combat_es.roster.problems import gathered
from combat_es.spelling import find, folded


class Selection(Struct, frozen=True):
    """The names to pick, if not all; and a side and a count that override the file's."""

    only: Sequence[str] = ()
    side: str | None = None
    count: int | None = None

    def overrides(self) -> dict[str, str]:
        """The side and the count, where they are given. A bad one is refused."""
        given = {}
        if self.side is not None:
            given["side"] = str(NAME.read("side", storable(self.side)))
        if self.count is not None:
            given["count"] = str(Number(1, FIGHTERS).read("count", str(self.count)))
        return given

    def apply(self, parsed: ParsedRoster) -> ParsedRoster:
        """The roster with only the records that are picked, and the overrides put in."""
        given = self.overrides()
        added = [RosterCell(field, text, field) for field, text in given.items()]
        records = [
            replace(record, cells=[c for c in record.cells if c.field not in given] + added)
            for record in (self._picked(parsed) if self.only else parsed.records)
        ]
        return replace(parsed, records=records)

    def _picked(self, parsed: ParsedRoster) -> list[Record]:
        """The first record of each name. An unknown name is added to the roster's problems."""
        named: dict[str, list[Record]] = {}
        for record in parsed.records:
            if record.name:
                named.setdefault(folded(record.name), []).append(record)
        names = {key: records[0].name for key, records in named.items()}
        picked = {}
        for typed in self.only:
            with gathered(parsed.problems):
                key = find(storable(typed), names, "fighter")
                picked[key] = named[key]
        for first, *others in picked.values():
            if others:
                parsed.warnings.append(
                    f"{len(others) + 1} in the file are called {first.name}. The first was taken."
                )
        return [records[0] for records in picked.values()]
