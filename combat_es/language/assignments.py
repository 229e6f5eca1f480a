"""Reading `name=value` as a field or as an option."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from combat_es.errors import Refused, given_twice
from combat_es.kit.fields import BaseField
from combat_es.kit.fighter import Fighter
from combat_es.kit.kinds import ANYTHING, COUNT, NAME, NOTHING
from combat_es.kit.system import System
from combat_es.language.gear import GEAR, with_gear
from combat_es.language.names import fighter
from combat_es.language.words import Pair, split
from combat_es.model.data import Value
from combat_es.model.lines import Edit
from combat_es.spelling import folded, one_of, unknown

ALWAYS_THERE = ("name", "side")


def options(system: System, pairs: Iterable[Pair]) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for pair in pairs:
        name = one_of(pair.key, system.options, "option")
        if name in values:
            raise given_twice(name)
        values[name] = system.options[name].kind.read(name, pair.value)
    return values


def field_names(system: System) -> list[str]:
    """Every field and group that a line may name."""
    shown = [name for name, field in system.fields.items() if field.entry.role != "bookkeeping"]
    return [*system.groups, *shown]


def edits(
    system: System,
    names: Mapping[str, str],
    pairs: Iterable[Pair],
    *,
    is_new: bool = False,
    is_check: bool = False,
) -> list[Edit]:
    """What the pairs do to a fighter. A field that they give wins over what `gear=` would.

    A check, such as `expect`, leaves out the fields that a value only implies.
    """
    pairs = list(pairs)
    carried = [pair for pair in pairs if pair.key == GEAR and system.gear]
    given = _field_edits(system, names, [pair for pair in pairs if pair not in carried])
    if not is_check:
        named = {edit.field for edit in given}
        implied = _implied(system, names, [pair for pair in pairs if pair not in carried])
        given += [edit for edit in implied if edit.field not in named]
    if len(carried) > 1:
        raise given_twice(GEAR)
    if not carried:
        return given

    def read(fields: str) -> list[Edit]:
        return _field_edits(system, {}, split(fields).pairs)

    return with_gear(system, carried[0].value, given, read, is_new=is_new)


def _field_edits(system: System, names: Mapping[str, str], pairs: Iterable[Pair]) -> list[Edit]:
    """`armour-head` wins over `armour`, in whichever order."""
    batches = [_edits(system, names, pair) for pair in pairs]
    assigned: set[tuple[str, ...]] = set()
    for batch in batches:
        fields = tuple(edit.field for edit in batch if edit.operator == "=")
        if fields and fields in assigned:
            raise given_twice(fields[0].partition(".#")[0])
        assigned.add(fields)
    return [edit for batch in sorted(batches, key=len, reverse=True) for edit in batch]


def _implied(system: System, names: Mapping[str, str], pairs: Iterable[Pair]) -> Iterator[Edit]:
    """The fields that the values also give. Those of a named weapon go to that weapon."""
    for pair in (pair for pair in pairs if not pair.name.endswith(("+", "-"))):
        for stored_as, field in _stored_as(system, names, pair).items():
            if field:
                weapon = stored_as.removesuffix(field.name) if field.of_weapon else ""
                for name, text in field.kind.implied(pair.value).items():
                    yield from _edits(system, names, Pair(weapon + name, text))


def profile(system: System, names: Mapping[str, str], pairs: Iterable[Pair]) -> dict[str, Value]:
    """The fields of a new fighter."""
    fields: dict[str, Value] = {}
    for edit in edits(system, names, pairs, is_new=True):
        if edit.operator != "=":
            raise Refused(f"A new fighter has no {edit.field} to change.", f"Use {edit.field}=.")
        if edit.value is not None:
            fields[edit.field] = edit.value
    return fields


def _edits(system: System, names: Mapping[str, str], pair: Pair) -> list[Edit]:
    operator: Literal["=", "+=", "-="] = "="
    if pair.name.endswith(("+", "-")):
        operator = "+=" if pair.name.endswith("+") else "-="
        pair = Pair(pair.name[:-1], pair.value)
    found = _stored_as(system, names, pair)
    if operator != "=":
        amount = COUNT.read(pair.key + operator[0], pair.value)
        return [Edit(name, amount, operator) for name in found]
    made = [Edit(name, _value(name, field, names, pair)) for name, field in found.items()]
    if found.get("tactics") is Fighter.tactics and not system.any_action:
        system.actions_in(str(made[0].value or ""))
    return made


def _stored_as(
    system: System, names: Mapping[str, str], pair: Pair
) -> dict[str, BaseField[Any] | None]:
    name = pair.key
    if name in system.groups:
        return {member: system.fields[member] for member in system.groups[name]}
    if name == "unseen" and system.any_action:
        # Where any field is allowed, this one may hold any value.
        return {name: None}
    field = system.fields.get(name)
    if field and field.entry.role != "bookkeeping":
        if field.per_fighter:
            raise Refused(f"{name} goes by fighter.", f"Write it like {name}.NAME=...")
        return {name: field}
    family = system.fields.get(name.partition(".")[0])
    if family and family.per_fighter and family.entry.role != "bookkeeping":
        return {f"{family.name}.{fighter(pair.name.partition('.')[2], names)}": family}
    weapon, _, own = pair.name.rpartition(".")
    part = system.fields.get(Pair(own, "").key)
    if weapon and part and part.entry.of_weapon:
        return {f"{folded(weapon)}.{part.name}": part}
    if system.any_action and not field:
        return {str(NAME.read("A field's name", name)): None}
    if weapon:
        own_fields = [name for name, each in system.fields.items() if each.entry.of_weapon]
        raise unknown("weapon field", own, own_fields)
    raise _unknown_field(system, pair)


def _unknown_field(system: System, pair: Pair) -> Refused:
    """A refusal that offers the field whose summary begins with the word: `t` for `toughness`."""
    names, spelled_out = field_names(system), pair.key.replace("-", " ")
    entries = ((name, system.fields[name].entry) for name in names if name in system.fields)
    meant = [
        name
        for name, entry in entries
        if len(spelled_out) > 2 and re.match(rf"{re.escape(spelled_out)}\b", folded(entry.summary))
    ]
    message = unknown("field", pair.name, meant[:1] or names).message
    if meant and "Did you mean" not in message:
        message += f" Did you mean {meant[0]}?"
    return Refused(message, code="unknown-field")


def _value(
    stored_as: str, field: BaseField[Any] | None, names: Mapping[str, str], pair: Pair
) -> Value | None:
    is_nothing = folded(pair.value) in NOTHING
    if field is None:
        return None if is_nothing else ANYTHING.read(pair.key, pair.value)
    may_be_absent = field.default is None and field.name not in ALWAYS_THERE
    if is_nothing and may_be_absent and "none" not in field.kind.suggestions:
        return None
    if folded(pair.value) == "none":
        if field.entry.of_weapon and stored_as != field.name and field.default != "":
            return None
        if field.default == 0:
            return field.default
    if field.entry.names_fighter:
        return fighter(pair.value, names)
    return field.kind.read(pair.key, pair.value)
