"""Reads an actor exported from Foundry VTT.

Each of its game systems lays an actor out in its own way, so this looks for what they share:
characteristics, pools such as wounds, and items.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from combat_es.language.words import storable
from combat_es.roster.cells import Record
from combat_es.roster.headers import Headers, spaced
from combat_es.roster.weapons import add_weapon, put_in_hand

PROFILES = ("characteristics", "abilities", "stats")
SECTIONS = ("status", "attributes", "secondary", "details")
POOLS = ("wounds", "hp", "health", "fate", "fortune", "ac", "attacks", "move", "movement", "magic")
LOCATIONS = ("head", "body", "left arm", "right arm", "left leg", "right leg", "arms", "legs")
POINTS_IN_AN_ADVANCE = 5

Json = Mapping[str, Any]


def is_document(value: Any) -> bool:
    """Whether a value is an actor or an item."""
    return bool(_system(value)) and isinstance(value.get("name"), str) and "type" in value


def describe(value: Any) -> str:
    """What a file is, if it is one of Foundry's but has no actor."""
    first = value[0] if isinstance(value, list) and value else value
    if not is_document(first):
        return ""
    return f"a Foundry item ({_type(first)}), not an actor"


def records(headers: Headers, actor: Json, warnings: list[str]) -> Iterator[Record]:
    """An actor's record. An item gives none."""
    system, name = _system(actor), actor["name"]
    items = [item for item in _list(actor.get("items")) if is_document(item)]
    values = list(_profile(system, items)) + list(_pools(system))
    if not values:
        warnings.append(f"{_shown(name)} has no profile, and was left out.")
        return
    values += _armour(items)
    read = ("talent", "skill", "trait", "weapon", "armor", "armour")
    left_out = [item["name"] for item in items if _type(item) not in read]
    for kind in ("talent", "skill", "trait"):
        names = [item["name"] for item in items if _type(item) == kind]
        names += _trained(system.get("skills")) if kind == "skill" else []
        if names and headers.meanings((f"{kind}s",))[0].fields:
            values.append((f"{kind}s", ",".join(each.replace(",", "") for each in names)))
        else:
            left_out += names
    record = headers.record(_shown(name), values, name=name, is_optional=True)
    weapons = [item for item in items if _type(item) == "weapon"]
    weapons.sort(key=lambda item: _system(item).get("equipped") is False)
    armed = [item["name"] for item in weapons if _add_weapon(headers, record, item)]
    if armed:
        put_in_hand(record, armed[0])
    record.unknown.extend(map(_shown, left_out))
    yield replace(record, may_repeat=True)


def _shown(name: str) -> str:
    return storable(name[:60])


def number(value: Any) -> int | None:
    """The whole number in a value such as `33`, `{"max": 20}` or `{"base": 30, "advances": 5}`."""
    if not isinstance(value, dict):
        whole = re.fullmatch(r"\s*([+-]?[0-9]{1,9})(\.0+)?\s*", str(value))
        return int(whole[1]) if whole else None
    # Totals that are worked out on loading are saved as 0.
    for key in ("max", "total", "current", "value", "flat"):
        if total := number(value.get(key)):
            return total
    starts = (number(value.get(key)) for key in ("base", "initial", "value", "max"))
    start = next((each for each in starts if each is not None), None)
    return (
        None if start is None else start + _advances(value) + (number(value.get("modifier")) or 0)
    )


def _advances(value: Json) -> int:
    """The points added to a characteristic: saved as points, as ticks, or as a number of steps."""
    if isinstance(ticks := value.get("advances"), dict):
        return POINTS_IN_AN_ADVANCE * sum(each is True for each in ticks.values())
    found = number(value.get("advances")) or number(value.get("advance")) or 0
    is_steps = "advance" in value and "modifier" in value and found <= 5
    return found * POINTS_IN_AN_ADVANCE if is_steps else found


def _profile(system: Json, items: list[Json]) -> Iterator[tuple[str, str]]:
    """The characteristics, and the bonus of any that is unnatural."""
    for section in PROFILES:
        for key, value in _dict(system.get(section)).items():
            if (score := number(value)) is None:
                # As text, it will be left out with a note.
                yield key, str(_dict(value).get("base", value))[:60]
                continue
            score += sum(number(each) or 0 for each in _modifiers(items, "characteristic", key))
            yield key, str(score)
            bonus = score // 10
            for each in _modifiers(items, "characteristic-bonus", key):
                times = number(each[1:]) if each.startswith("x") else None
                bonus += score // 10 * (times - 1) if times else number(each) or 0
            bonus += number(_dict(value).get("unnatural")) or 0
            if bonus != score // 10:
                yield f"{key} bonus", str(bonus)


def _pools(system: Json) -> Iterator[tuple[str, str]]:
    for section in (system, *(_dict(system.get(key)) for key in SECTIONS)):
        for key in POOLS:
            if full := number(section.get(key)):
                yield key, str(full)


def _modifiers(items: list[Json], effect: str, affected: str | None = None) -> Iterator[str]:
    """The amounts by which an actor's items change one thing."""
    for item in map(_system, items):
        for each in map(_dict, _list(item.get("modifiers"))):
            is_on = each.get("enabled") is not False and item.get("equipped") is not False
            is_meant = affected is None or each.get("valueAffected") == affected
            if is_on and is_meant and each.get("effectType") == effect:
                yield str(each.get("modifier"))


def _armour(items: list[Json]) -> list[tuple[str, str]]:
    """The best armour that is worn on each location, with any natural armour added."""
    worn: Counter[str] = Counter()
    for item in items:
        piece = _system(item)
        if _type(item) in ("armor", "armour") and piece.get("equipped") is not False:
            places = _dict(piece.get("armourPoints")) or _dict(piece.get("part")) or piece
            points = {spaced(key): number(value) or 0 for key, value in places.items()}
            worn |= Counter({place: points[place] for place in LOCATIONS if place in points})
    natural = sum(number(each) or 0 for each in _modifiers(items, "armor"))
    by_place = [(f"armour {place}", str(points + natural)) for place, points in worn.items()]
    return [("armour", str(natural))] * bool(natural) + by_place


def _trained(skills: Any) -> list[str]:
    known = {key: _dict(skill) for key, skill in _dict(skills).items()}
    return [spaced(key) for key, s in known.items() if s.get("trained") or number(s.get("advance"))]


def _add_weapon(headers: Headers, record: Record, item: Json) -> bool:
    weapon = _system(item)
    is_melee = str(weapon.get("class")).casefold() == "melee"
    values = []
    for key, value in weapon.items():
        if key in ("attachedQualities", "qualities") and isinstance(value, list):
            names = (_dict(each).get("id") or _dict(each).get("name") or each for each in value)
            values.append(("qualities", ",".join(map(str, names))))
        elif key == "rateOfFire" and isinstance(value, dict) and not is_melee:
            shots = (number(value.get(mode)) or 0 for mode in ("single", "burst", "full"))
            values.append(("rate of fire", "/".join(map(str, shots))))
        elif isinstance(value, str) or number(value):
            values.append((key, value if isinstance(value, str) else str(number(value))))
    return add_weapon(headers, record, item["name"], values, is_melee)


def _type(document: Json) -> str:
    return spaced(str(document["type"]))


def _system(document: Any) -> Json:
    """A document's own data, which older versions of Foundry keep under `data`."""
    return _dict(_dict(document).get("system")) or _dict(_dict(document).get("data"))


def _dict(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
