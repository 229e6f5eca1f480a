"""One fighter's sheet, with the rulebook's label for each field."""

from msgspec import Struct

from combat_es.model.data import Value
from combat_es.model.sheet import sheet
from combat_es.model.state import IDENTITY
from projections.secrecy.seen import Seen


class SheetItem(Struct, frozen=True):
    field: str
    label: str
    value: Value


class FighterSheet(Struct, frozen=True):
    """`profile` is what he brought to the fight, and `state` how it has left him so far.

    `conditions` are those of the rules' own that he has, each labelled with what it does.
    """

    id: str
    name: str
    profile: tuple[SheetItem, ...]
    state: tuple[SheetItem, ...]
    conditions: tuple[SheetItem, ...]


def fighter_sheet(fight: Seen, who: str) -> FighterSheet:
    """Fields at their default are left out, and so are those that only repeat another."""
    book, values = fight.book, sheet(fight.book, fight.state, who)
    grouped = {
        each for group, members in book.groups.items() if group in values for each in members
    }
    profile: list[SheetItem] = []
    state: list[SheetItem] = []
    conditions: list[SheetItem] = []
    for field, value in values.items():
        entry = book.field(book.groups[field][0] if field in book.groups else field)
        if value is None or value == "" or field in IDENTITY or field in grouped:
            continue
        if field == "first-weapon" and value == values.get("weapon"):
            continue
        if entry and value == entry.default and entry.board != "column":
            continue
        label = entry.summary if entry and field not in book.groups else field.capitalize()
        if entry is None or entry.role == "profile":
            part = profile
        else:
            part = conditions if entry.board == "condition" and value is True else state
        part.append(SheetItem(field, label, value))
    return FighterSheet(who, fight.state.name(who), tuple(profile), tuple(state), tuple(conditions))
