"""Parses BattleScribe's files: a catalogue of profiles, or an army list of chosen models."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from combat_es.errors import Refused
from combat_es.language.words import storable
from combat_es.limits import at_most
from combat_es.roster import limits
from combat_es.roster.cells import ParsedRoster, Record, RosterCell
from combat_es.roster.headers import Headers
from combat_es.roster.weapons import add_weapon, put_in_hand

ROOTS = ("catalogue", "gameSystem", "roster")
FIGHTER_TYPES = ("unit", "model")
"""The types of profile that are fighters, whatever their characteristics are called."""

MELEE_RANGES = ("melee", "close combat", "close combat only", "cc", "-", "")


def parse(headers: Headers, root: Element) -> ParsedRoster:
    """A record for each of a list's models, or for each different profile in a catalogue."""
    at_most(limits.ROWS, sum(1 for _ in root.iter("profile")), "profiles")
    parsed = ParsedRoster([])
    if root.tag == "roster":
        _add_army(headers, root, parsed)
    else:
        profiles = (each for each in root.iter("profile") if _is_fighter(headers, each))
        distinct = {(_name(each), *_values(each)): each for each in profiles}
        parsed.records.extend(_record(headers, _name(each), each) for each in distinct.values())
    if not parsed.records:
        raise Refused(
            f"This is a BattleScribe file, but no profile in it fits {headers.system.name}.",
            "It may be for another game.",
        )
    return parsed


def _add_army(headers: Headers, root: Element, parsed: ParsedRoster) -> None:
    """All of an army list is one side, and each unit of several models is a squad."""
    squads: Counter[str] = Counter()
    for unit in root.iterfind(".//force/selections/selection"):
        records = list(_models(headers, unit, []))
        if not records and unit.get("type") in FIGHTER_TYPES:
            parsed.warnings.append(f"{_name(unit)} has no fighter's profile, and was left out.")
        shared = {"side": _name(root)}
        if headers.known("squad") and sum(count for _, count in records) > 1:
            squads[name := _name(unit)] += 1
            shared["squad"] = name if squads[name] == 1 else f"{name} ({squads[name]})"
        for record, count in records:
            given = (shared | {"count": str(count)}).items()
            record.cells.extend(RosterCell(field, text, record.where) for field, text in given)
            parsed.records.append(record)


def _models(
    headers: Headers, selection: Element, inherited: Sequence[Element]
) -> Iterator[tuple[Record, int]]:
    """The models in a selection, and how many of each. A profile may be on a model or its unit."""
    parts = selection.findall("selections/selection")
    members = [part for part in parts if _holds_models(headers, part, selection)]
    carried = selection.findall("profiles/profile")
    carried += [each for part in parts if part not in members for each in part.iter("profile")]
    own = [each for each in carried if _is_fighter(headers, each)]
    is_model = selection.get("type") == "model"
    if (is_model and (own or (inherited and not members))) or (own and not members):
        name = _name(selection)
        profile = max(own or inherited, key=lambda each: _likeness(each, selection))
        record = _record(headers, name, profile)
        others = {_name(each) for each in own} - {_name(profile)}
        record.unknown.extend(f"the profile of {each}" for each in sorted(others))
        _equip(headers, record, [each for each in (*carried, *inherited) if each not in own])
        number = selection.get("number", "1")
        yield record, int(number[:9]) if number.isdecimal() else 1
    for member in members:
        yield from _models(headers, member, own or inherited)


def _holds_models(headers: Headers, part: Element, parent: Element) -> bool:
    """Whether part of a selection is a fighter or a group of them, and not equipment."""
    if any(each.get("type") == "model" for each in part.iter("selection")):
        return True
    is_in_unit = parent.get("type") != "model"
    return is_in_unit and any(_is_fighter(headers, each) for each in part.iter("profile"))


def _equip(headers: Headers, record: Record, profiles: Sequence[Element]) -> None:
    """Add a model's weapons and armour. The first weapon for close combat is in hand."""
    in_hand = []
    for profile in profiles:
        values = _values(profile)
        if "weapon" in _type(profile):
            ranges = [text.casefold() for header, text in values if "range" in header.casefold()]
            is_melee = bool(ranges) and ranges[0] in MELEE_RANGES
            if add_weapon(headers, record, _name(profile), values, is_melee) and is_melee:
                in_hand.append(_name(profile))
        elif _type(profile) in ("armour", "armor"):
            worn = headers.record(record.where, values, name=record.name, is_optional=True)
            record.cells.extend(worn.cells)
        elif not _is_fighter(headers, profile):
            record.unknown.append(_name(profile))
    if in_hand:
        put_in_hand(record, in_hand[0])


def _record(headers: Headers, name: str, profile: Element) -> Record:
    # A vehicle's Side is its armour.
    values = [each for each in _values(profile) if each[0].casefold() not in ("name", "side")]
    return replace(headers.record(name, values, name=name, is_optional=True), may_repeat=True)


def _is_fighter(headers: Headers, profile: Element) -> bool:
    meanings = headers.meanings(tuple(header for header, _ in _values(profile)))
    fields = [each for meaning in meanings for each in meaning.fields if each != "name"]
    if headers.system.any_action:
        return _type(profile) in FIGHTER_TYPES
    return "weapon" not in _type(profile) and sum(not headers.is_weapons(f) for f in fields) >= 3


def _likeness(profile: Element, selection: Element) -> float:
    return SequenceMatcher(None, _name(profile), selection.get("name", "")[:200]).ratio()


def _values(profile: Element) -> list[tuple[str, str]]:
    """A profile's characteristics. Older files keep each value in an attribute."""
    return [
        (each.get("name", ""), " ".join((each.text or each.get("value", "")).split()))
        for each in profile.iterfind("characteristics/characteristic")
    ]


def _name(element: Element) -> str:
    return storable((element.get("customName") or element.get("name", ""))[:200]).strip()


def _type(profile: Element) -> str:
    return (profile.get("typeName") or profile.get("profileTypeName", "")).casefold()
