"""Turning a roster's text into fighters, by the same rules as an `add` line."""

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
from combat_es.roster.entries import Cell, Entry, Listing
from combat_es.roster.headers import OWN_COLUMNS
from combat_es.spelling import folded

BLANKS = ("", "-", "--", "–", "—", "n/a", "#n/a", "null")
"""What people and spreadsheets put where there is no value."""

_WHOLE_NUMBER = re.compile(r"'?([+-]?[0-9]+)(?:[.,]0{1,2})? ?%?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[0-9]{1,3}[.,][0-9]{3}")


class Roster(Struct, frozen=True):
    """Each fighter is a name with fields as they are stored. `secret` names the hidden ones."""

    fighters: list[tuple[str, dict[str, Value]]]
    secret: list[str]
    warnings: list[str]


def muster(system: System, present: Mapping[str, str], listing: Listing) -> Roster:
    if not listing.entries:
        raise Refused("It lists no fighters.", "Give each a row below the header, or a table.")
    roster = Roster([], [], listing.warnings)
    taken = {folded(name): "in the fight" for name in present.values()}
    for entry in listing.entries:
        cells = _filled(system, entry)
        name, fields = _name(entry, cells), _fields(system, present, cells)
        names = [name]
        if count := cells.get("count"):
            with _at(count):
                many = int(Number(1, limits.FIGHTERS).read("count", count.text))
            # A count column holds 1 for each hero, who is not "Gertrude 1".
            if many > 1:
                fields.setdefault("side", name)
                names = numbered(name, many, {each: each for each in taken})
        for each in names:
            if where := taken.get(folded(each)):
                raise Refused(
                    f"There is already a fighter called {each}, {where}.",
                    "Choose another name, or give several alike a count.",
                ).at(cells["name"].place)
            taken[folded(each)] = f"at {entry.place}"
            roster.fighters.append((each, dict(fields)))
        limits.at_most(limits.FIGHTERS, len(taken), "fighters in a fight")
        if secret := cells.get("secret"):
            with _at(secret):
                roster.secret.extend(names if FLAG.read("secret", secret.text) else ())
    return roster


def _filled(system: System, entry: Entry) -> dict[str, Cell]:
    """The cells that say something, by field."""
    cells: dict[str, Cell] = {}
    for cell in entry.cells:
        if folded(cell.text) in BLANKS:
            continue
        cell = Cell(cell.field, _tidied(system, cell), cell.place)
        first = cells.setdefault(cell.field, cell)
        if folded(first.text) != folded(cell.text):
            raise Refused(
                f'{cell.field} is also given, as "{first.text[:60]}", at {first.place}.',
                "Give it once.",
            ).at(cell.place)
    return cells


def _tidied(system: System, cell: Cell) -> str:
    """A number without a spreadsheet's formatting."""
    field = system.fields.get(cell.field)
    if field and isinstance(field.kind, Name | Text):
        return cell.text
    if _THOUSANDS_OR_DECIMALS.fullmatch(cell.text):
        raise Refused(
            f'"{cell.text}" could have thousands or decimals.', "Write it as a plain whole number."
        ).at(cell.place)
    number = _WHOLE_NUMBER.fullmatch(folded(cell.text).replace("−", "-"))
    return number[1] if number else cell.text


def _name(entry: Entry, cells: Mapping[str, Cell]) -> str:
    if "name" not in cells:
        place = next(cell.place for cell in entry.cells if cell.field == "name")
        raise Refused("This fighter has no name.", "Give one, or delete the fighter.").at(place)
    with _at(cells["name"]):
        return str(NAME.read("The name", cells["name"].text))


def _fields(
    system: System, present: Mapping[str, str], cells: Mapping[str, Cell]
) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    if like := cells.get("like"):
        with _at(like):
            fields = ready_made(system, like.text)
    given = []
    for field, cell in cells.items():
        if field not in ("name", *OWN_COLUMNS):
            with _at(cell):
                given.append(profile(system, present, [Pair(field, cell.text)]))
    # `armour-head` wins over `armour`, in whichever order.
    for values in sorted(given, key=len, reverse=True):
        fields |= values
    return fields


@contextmanager
def _at(cell: Cell) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise refusal.at(cell.place) from None
