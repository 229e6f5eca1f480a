"""Cells for the weapons that another program lists apart from their bearer."""

from collections.abc import Iterable

from combat_es.language.words import storable
from combat_es.roster.cells import Record, RosterCell
from combat_es.roster.headers import Headers

_THE_BEARERS_OWN = ("user", "as user")


def add_weapon(
    headers: Headers, record: Record, name: str, values: Iterable[tuple[str, str]], is_melee: bool
) -> bool:
    """Give a record a named weapon's fields. Returns whether the system has any of them."""
    name, cells = storable(name[:200]).strip(), []
    for header, text in values:
        field = (is_melee and headers.of_weapon(f"melee {header}")) or headers.of_weapon(header)
        if field and text.strip() and text.strip().casefold() not in _THE_BEARERS_OWN:
            where = f"{record.where}, {name[:60]}"
            cells.append(RosterCell(f"{name.casefold()}.{field}", storable(text), where, True))
    record.cells.extend(cells)
    if not cells:
        record.unknown.append(name[:60])
    return bool(cells)


def put_in_hand(record: Record, name: str) -> None:
    record.cells.append(RosterCell("weapon", storable(name[:200]), record.where, is_optional=True))
