"""Other readings of a cell that an `add` line would refuse, as books and sheets write them."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from combat_es.errors import listed
from combat_es.kit.kinds import OneOf
from combat_es.kit.labels import items
from combat_es.language.gear import GEAR
from combat_es.language.words import Pair
from combat_es.roster.cells import RosterCell
from combat_es.roster.headers import Headers
from combat_es.spelling import folded

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_REMARK = re.compile(r"\([^()]*\)|[*†]+")
_UNIT = re.compile(
    r"(?i)(?<=[\d+]) ?(\"|”|''|in|inches|yards|yds|metres|meters|(armour )?save)\.?$"
)
_ROLLED = re.compile(r"(?i)\+?\d*d\d+([+-]\d+)?|special|varies|variable|\*+")
_PLACE = re.compile(r"(?i)([a-z][a-z ./&]{0,30}?)[ :=]*(\d+)")


class Repair(Struct, frozen=True):
    """The pairs to use in place of a cell, and what to tell the user if anything was lost."""

    pairs: list[Pair]
    note: str = ""


def repairs(
    headers: Headers, cell: RosterCell, accepts: Callable[[Pair], bool]
) -> Iterator[Repair]:
    """The readings to try, the fullest first. `accepts` says whether `add` would take a pair."""
    system, name, text = headers.system, cell.field, cell.text.translate(_DASHES)
    field = system.fields.get(name) or system.fields.get(name.rpartition(".")[2])
    yield Repair([Pair(name, _UNIT.sub("", text))])
    is_named_armour = name in system.groups and not re.search(r"\d", text)
    if system.gear and (name == GEAR or is_named_armour):
        yield _gear(text, accepts)
    elif is_named_armour:
        yield Repair([], f'"{cell.text[:60]}" gives no number, and was left out.')
    elif name in system.groups:
        yield from _by_location(headers, cell)
    elif field and field.entry.is_list:
        yield _known_items(name, items(text), accepts)
    if field and "rate of fire" in field.entry.summary:
        yield Repair([Pair(name, _rate_of_fire(text))])
    if unbracketed := re.fullmatch(r"([^()]+)\(([a-z][^()]*)\)", folded(text)):
        yield Repair([Pair(name, "".join(unbracketed.groups()))])
    if (plain := _REMARK.sub(" ", text).strip()) and plain != text:
        yield Repair([Pair(name, plain)], f'"{cell.text[:60]}" was read as {plain[:60]}.')
    if _ROLLED.fullmatch(text):
        yield Repair([], f'"{cell.text}" is no fixed number, and was left out. Give it with `set`.')
    elif field and isinstance(field.kind, OneOf):
        yield Repair([], f'"{cell.text[:60]}" is not {field.kind.accepts}, and was left out.')


def _known_items(field: str, typed: Sequence[str], accepts: Callable[[Pair], bool]) -> Repair:
    """A list, less the items that the system does not take."""
    known, unknown = [], []
    for item in typed:
        # `Hand Weapon (Sword)` is known by its start, `Light Armour (Leather Jack)` by its end.
        outside, _, inside = item.removesuffix(")").partition("(")
        if reading := next(
            (e for e in (item, outside, inside) if e.strip() and accepts(Pair(field, e))), ""
        ):
            known.append(reading)
        else:
            unknown.append(item[:60])
    note = f"Left out, for want of a rule: {listed(unknown, 'and')}." if unknown else ""
    return Repair([Pair(field, ",".join(known))] if known else [], note)


def _gear(text: str, accepts: Callable[[Pair], bool]) -> Repair:
    return _known_items(GEAR, items(re.sub(" (and|&) ", ", ", text)), accepts)


def _by_location(headers: Headers, cell: RosterCell) -> Iterator[Repair]:
    """`Head 0, Arms 1`, `All 4` or `4 (all)`, for a field that goes by location."""
    text = folded(cell.text)
    # Only the figures count in `Flak coat (Arms 3, Body 3)`.
    if bracket := re.fullmatch(r"[^()\d]*\(([^()]*)\)\.?", text):
        text = bracket[1]
    if re.match(r"\d", text):
        text = re.sub(r"(\d+) ?\(?([a-z][a-z /&]*)\)?", r"\2 \1", text)
    if _PLACE.sub("", text).strip(",;/. "):
        return
    pairs = []
    for places, points in _PLACE.findall(text):
        for place in map(str.strip, re.split(r"/|&|\band\b", places)):
            is_all = place in ("all", "all locations", "rest", "others", "elsewhere")
            name = cell.field if is_all else headers.loosely(f"{cell.field} {place}")
            if not name:
                return
            pairs.append(Pair(name, points))
    yield Repair(pairs)


def _rate_of_fire(text: str) -> str:
    """`Single/3/0`, `1 | 3 | 0` and `S-3-10`, in the usual form."""
    parts = re.split(r"\s*[/|\\,;]\s*|(?<=\w)-(?=\w)|\s+", text.upper())
    first = "S" if parts[0] in ("1", "SINGLE", "YES") else parts[0]
    return "/".join(
        "-" if part in ("", "0", "X", "NO", "--") else part for part in (first, *parts[1:])
    )
