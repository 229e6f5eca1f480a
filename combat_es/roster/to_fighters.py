"""Turns a parsed roster into fighters, by the same rules as an `add` line."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec import Struct

from combat_es import limits
from combat_es.errors import Refused
from combat_es.kit.kinds import FLAG, NAME, Name, Number, Text
from combat_es.kit.system import System
from combat_es.language.assignments import profile
from combat_es.language.names import numbered
from combat_es.language.recruits import ready_made
from combat_es.language.words import Pair
from combat_es.model.data import Value
from combat_es.roster.cells import Cell, ParsedRoster, Record
from combat_es.roster.headers import ADD_ARGUMENTS
from combat_es.spelling import folded

BLANKS = ("", "-", "--", "–", "—", "n/a", "#n/a", "null")
"""What people and spreadsheets put where there is no value."""

_WHOLE_NUMBER = re.compile(r"'?([+-]?[0-9]+)(?:[.,]0{1,2})? ?%?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[0-9]{1,3}[.,][0-9]{3}")


class Roster(Struct, frozen=True):
    """The fighters to add, each a name with stored fields. `secret` names the hidden ones."""

    fighters: list[tuple[str, dict[str, Value]]]
    secret: list[str]
    warnings: list[str]


def build_roster(system: System, present: Mapping[str, str], parsed: ParsedRoster) -> Roster:
    """Check each record, and make one fighter of it, or as many as its `count`."""
    if not parsed.records:
        raise Refused("It lists no fighters.", "Give each a row below the header, or a table.")
    roster = Roster([], [], parsed.warnings)
    taken = {folded(name): "in the fight" for name in present.values()}
    for record in parsed.records:
        cells = _filled(system, record)
        name, fields = _name(record, cells), _fields(system, present, cells)
        names = [name]
        if count := cells.get("count"):
            with _pointing_to(count):
                many = int(Number(1, limits.FIGHTERS).read("count", count.text))
            # A count of 1 keeps the plain name: "Gertrude", not "Gertrude 1".
            if many > 1:
                fields.setdefault("side", name)
                names = numbered(name, many, {each: each for each in taken})
        for each in names:
            if first_seen := taken.get(folded(each)):
                raise Refused(
                    f"There is already a fighter called {each}, {first_seen}.",
                    "Choose another name, or give several alike a count.",
                ).at(cells["name"].where)
            taken[folded(each)] = f"at {record.where}"
            roster.fighters.append((each, dict(fields)))
        limits.at_most(limits.FIGHTERS, len(taken), "fighters in a fight")
        if secret := cells.get("secret"):
            with _pointing_to(secret):
                roster.secret.extend(names if FLAG.read("secret", secret.text) else ())
    return roster


def _filled(system: System, record: Record) -> dict[str, Cell]:
    """The cells that are not blank, by field."""
    cells: dict[str, Cell] = {}
    for cell in record.cells:
        if folded(cell.text) in BLANKS:
            continue
        cell = Cell(cell.field, _tidied(system, cell), cell.where)
        first = cells.setdefault(cell.field, cell)
        if folded(first.text) != folded(cell.text):
            raise Refused(
                f'{cell.field} is also given, as "{first.text[:60]}", at {first.where}.',
                "Give it once.",
            ).at(cell.where)
    return cells


def _tidied(system: System, cell: Cell) -> str:
    """A cell's text, with a spreadsheet's formatting taken off a number."""
    field = system.fields.get(cell.field)
    if field and isinstance(field.kind, Name | Text):
        return cell.text
    if _THOUSANDS_OR_DECIMALS.fullmatch(cell.text):
        raise Refused(
            f'"{cell.text}" could have thousands or decimals.', "Write it as a plain whole number."
        ).at(cell.where)
    number = _WHOLE_NUMBER.fullmatch(folded(cell.text).replace("−", "-"))
    return number[1] if number else cell.text


def _name(record: Record, cells: Mapping[str, Cell]) -> str:
    if "name" not in cells:
        where = next(cell.where for cell in record.cells if cell.field == "name")
        raise Refused("This fighter has no name.", "Give one, or delete the fighter.").at(where)
    with _pointing_to(cells["name"]):
        return str(NAME.read("The name", cells["name"].text))


def _fields(
    system: System, present: Mapping[str, str], cells: Mapping[str, Cell]
) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    if like := cells.get("like"):
        with _pointing_to(like):
            fields = ready_made(system, like.text)
    given = []
    for field, cell in cells.items():
        if field not in ("name", *ADD_ARGUMENTS):
            with _pointing_to(cell):
                given.append(profile(system, present, [Pair(field, cell.text)]))
    # `armour-head` wins over `armour`, in whichever order.
    for values in sorted(given, key=len, reverse=True):
        fields |= values
    return fields


@contextmanager
def _pointing_to(cell: Cell) -> Iterator[None]:
    """Put the cell's position in front of any refusal."""
    try:
        yield
    except Refused as refusal:
        raise refusal.at(cell.where) from None
