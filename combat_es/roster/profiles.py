"""Turns one record's cells into a fighter's fields, by reading them as an `add` line."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from combat_es.errors import Refused
from combat_es.kit.kinds import Name, Text
from combat_es.language.gear import GEAR
from combat_es.language.recruits import add_line
from combat_es.language.words import Pair, split
from combat_es.model.data import Value
from combat_es.model.state import State
from combat_es.roster.cells import RosterCell
from combat_es.roster.headers import Headers
from combat_es.roster.problems import gathered
from combat_es.roster.repairs import Repair, repairs
from combat_es.spelling import folded

BLANKS = ("", "-", "--", "‐", "‒", "–", "—", "―", "−", "n/a", "#n/a", "null")
"""What people and spreadsheets put where there is no value."""

_WHOLE_NUMBER = re.compile(r"'?([+-]?[0-9]+)(?:[.,]0{1,2})? ?%?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[0-9]{1,3}[.,][0-9]{3}")


class ProfileReader:
    """Reads cells, and gathers the `problems` that refuse a roster and the `notes` that do not."""

    def __init__(self, headers: Headers, state: State) -> None:
        self._headers, self._state = headers, state
        self.problems: list[Refused] = []
        self.notes: list[tuple[str, str]] = []

    def filled(self, cells: Iterable[RosterCell]) -> list[RosterCell]:
        """The cells that are not blank, with a spreadsheet's formatting taken off their numbers."""
        filled = []
        for cell in cells:
            if folded(cell.text) not in BLANKS:
                with gathered(self.problems, cell.where):
                    filled.append(replace(cell, text=self._tidied(cell)))
        return filled

    def once(self, cells: Iterable[RosterCell]) -> dict[str, RosterCell]:
        """The cells by field. Two that disagree are a problem, unless the second is optional."""
        found: dict[str, RosterCell] = {}
        for cell in cells:
            first = found.setdefault(cell.field, cell)
            if folded(first.text) == folded(cell.text):
                continue
            given = f'{cell.field} is also given, as "{first.text[:60]}"'
            if cell.is_optional:
                self.notes.append((cell.where, f'{given}, so "{cell.text[:60]}" was left out.'))
            else:
                refusal = Refused(f"{given}, at {first.where}.", "Give it once.")
                self.problems.append(refusal.at(cell.where))
        return found

    def fields(self, cells: Sequence[RosterCell], where: str) -> dict[str, Value]:
        """The stored fields. Cells are tried one by one only if the whole is refused."""
        try:
            return self._added([Pair(cell.field, cell.text) for cell in cells])
        except Refused:
            readable = [each for cell in cells for each in self._readable(cell)]
        # Weapons and armour from different cells are one list of gear.
        gear = [cell for cell in readable if cell.field == GEAR and self._headers.system.gear]
        others = self.once(cell for cell in readable if cell not in gear).values()
        pairs = [Pair(cell.field, cell.text) for cell in others]
        if gear:
            pairs.append(Pair(GEAR, ",".join(cell.text for cell in gear)))
        with gathered(self.problems, where):
            return self._added(pairs)
        return {}

    def _readable(self, cell: RosterCell) -> list[RosterCell]:
        """A cell as `add` can take it: as it is, repaired, or not at all."""
        refusal = self._refusal(Pair(cell.field, cell.text))
        if not refusal:
            return [cell]
        found = repairs(self._headers, cell, self._accepts)
        repair = next((each for each in found if all(map(self._accepts, each.pairs))), None)
        if not repair and not cell.is_optional:
            self.problems.append(refusal.at(cell.where))
            return []
        repair = repair or Repair([], f"{refusal.message} It was left out.")
        if repair.note:
            self.notes.append((cell.where, repair.note))
        return [replace(cell, field=pair.name, text=pair.value) for pair in repair.pairs]

    def _accepts(self, pair: Pair) -> bool:
        return not self._refusal(pair)

    def _refusal(self, pair: Pair) -> Refused | None:
        try:
            self._added([pair])
        except Refused as refusal:
            return refusal
        return None

    def _added(self, pairs: Sequence[Pair]) -> dict[str, Value]:
        typed = split("add fighter")
        typed.pairs.extend(pairs)
        line, answers = add_line(self._headers.system, self._state, 0, typed)
        if answers:
            raise Refused("A roster gives fields, not dice.", "Give the die when it is asked for.")
        return dict(line.recruits[0].fields)

    def _tidied(self, cell: RosterCell) -> str:
        field = self._headers.system.fields.get(cell.field)
        if field and isinstance(field.kind, Name | Text):
            return cell.text
        if _THOUSANDS_OR_DECIMALS.fullmatch(cell.text) and not cell.is_optional:
            raise Refused(
                f'"{cell.text}" could have thousands or decimals.',
                "Write it as a plain whole number.",
            )
        number = _WHOLE_NUMBER.fullmatch(folded(cell.text).replace("−", "-"))
        return number[1] if number else cell.text
