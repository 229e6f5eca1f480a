"""Turning `gear=` into edits of ordinary fields."""

from collections.abc import Callable, Iterator, Sequence

from combat_es.errors import Refused
from combat_es.kit.gear import Armoury, Gear
from combat_es.kit.labels import items
from combat_es.kit.system import System
from combat_es.model.data import Value
from combat_es.model.lines import Edit
from combat_es.spelling import folded, unknown

GEAR = "gear"

Fields = dict[str, Value | None]


def with_gear(
    system: System,
    typed: str,
    given: Sequence[Edit],
    read: Callable[[str], list[Edit]],
    *,
    is_new: bool,
) -> list[Edit]:
    """The edits for a typed list of gear, followed by the line's own, which win.

    `read` parses one item's fields. The weapon in a new fighter's hand takes the plain weapon
    fields. Every other weapon gets fields of its own, so that none is overwritten.
    """
    assert system.gear, "only a system with gear takes gear="
    own: Fields = {edit.field: edit.value for edit in given if edit.operator == "="}
    fields: Fields = {}
    weapons: dict[str, Fields] = {}
    for_hand = []
    for name, gear in _carried(system, system.gear, typed):
        for edit in read(gear.fields):
            if _is_of_weapon(system, edit.field):
                weapons.setdefault(name, {})[edit.field] = edit.value
            elif edit.operator == "=":
                fields.setdefault(edit.field, edit.value)
            else:
                step = int(edit.value or 0) * (1 if edit.operator == "+=" else -1)
                fields[edit.field] = int(fields.get(edit.field) or 0) + step
        if name in weapons and not gear.off_hand:
            for_hand.append(name)

    in_hand = folded(str(own.get("weapon") or next(iter(for_hand), "")))
    if in_hand in weapons:
        fields["weapon"] = in_hand
        if is_new:
            # The defaults replace whatever a ready-made fighter's weapon had.
            usual = {n: f.default for n, f in system.fields.items() if f.entry.of_weapon}
            fields |= usual | weapons.pop(in_hand)
        else:
            weapons[in_hand] |= {n: v for n, v in own.items() if _is_of_weapon(system, n)}
    for weapon, parts in weapons.items():
        fields |= {f"{weapon}.{name}": value for name, value in parts.items()}
    return [*(Edit(name, value) for name, value in fields.items() if name not in own), *given]


def _is_of_weapon(system: System, name: str) -> bool:
    return name in system.fields and system.fields[name].entry.of_weapon


def _carried(system: System, armoury: Armoury, typed: str) -> Iterator[tuple[str, Gear]]:
    hint = f"`combat rules {system.name} gear` lists it. Give anything else as fields."
    if not (names := items(typed)):
        raise Refused("gear= names nothing.", hint)
    seen = set()
    for each in names:
        if (found := armoury.find(each)) is None:
            raise Refused(unknown(GEAR, each, armoury.listed).message, hint)
        if (name := folded(found[0])) not in seen:
            seen.add(name)
            yield name, found[1]
