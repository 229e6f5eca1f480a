"""`rules --json`: a system's reference, or the installed systems."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict, cast

import msgspec

from combat_es.model.data import Value
from projections.json.shapes import printed_by
from projections.reference.lookup import InstalledSystem, Reference


class RuleData(TypedDict):
    summary: str
    origin: str


class KeyData(TypedDict):
    summary: str
    accepts: str


class ArgumentData(KeyData):
    names_fighter: bool
    exported: tuple[str, Value] | None
    referee: bool


class ActionData(RuleData):
    usage: str
    cost: str
    common: bool
    bare: str
    keys: Sequence[str]
    arguments: dict[str, ArgumentData]


class FieldData(KeyData):
    role: str
    default: Value | None
    board: str
    starts_as: str
    names_fighter: bool
    per_fighter: bool
    of_weapon: bool
    public: bool | None
    is_list: bool


class NamedSumData(TypedDict):
    summary: str
    is_test: bool
    keys: Sequence[str]


class TraitData(RuleData):
    field: str
    value: Value
    effects: Sequence[str]
    forbids: Sequence[str]


class OptionData(KeyData):
    readings: Sequence[Value]
    housekeeping: bool
    guided: Value | None
    default: Value
    value: NotRequired[Value | None]


class GearData(TypedDict):
    fields: str
    origin: str
    aliases: Sequence[str]
    off_hand: bool


@printed_by("rules")
class RulesData(TypedDict):
    system: str
    title: str
    version: int
    credit: str
    actions: NotRequired[dict[str, ActionData]]
    arguments: NotRequired[dict[str, ArgumentData]]
    keys: NotRequired[dict[str, KeyData]]
    fields: NotRequired[dict[str, FieldData]]
    sums: NotRequired[dict[str, NamedSumData]]
    traits: NotRequired[dict[str, TraitData]]
    options: NotRequired[dict[str, OptionData]]
    rules: NotRequired[dict[str, RuleData]]
    gear: NotRequired[dict[str, GearData]]
    fighters: NotRequired[dict[str, str]]


class SystemData(TypedDict):
    system: str
    title: str | None
    fault: str | None


@printed_by("rules")
class SystemsData(TypedDict):
    systems: list[SystemData]


def systems(installed: Sequence[InstalledSystem]) -> SystemsData:
    return {"systems": [{"system": s.name, "title": s.title, "fault": s.fault} for s in installed]}


def data(reference: Reference) -> RulesData:
    """Each topic that is shown, with its entries by name, as the rulebook holds them."""
    book, present, shown = reference.subject.book, reference.subject.present, reference.topics
    arguments = {
        name: argument
        for action in book.actions.values()
        for name, argument in action.arguments.items()
    }
    everything: dict[str, Mapping[str, object]] = {
        "actions": {
            name: _plain(action)
            | _plain(book.rules[name])
            | ({"summary": action.summary} if action.common else {})
            for name, action in book.actions.items()
        },
        "arguments": arguments,
        "keys": book.keys,
        "fields": book.fields,
        "sums": book.sums,
        "traits": book.traits,
        "options": {
            name: _plain(option)
            | {"default": option.readings[0]}
            | ({"value": present.get(name)} if present else {})
            for name, option in book.options.items()
        },
        "rules": book.rules,
        "gear": reference.subject.gear,
        "fighters": reference.subject.ready_made,
    }
    about = {"system": book.name, "title": book.title, "version": book.version}
    chosen: dict[str, Any] = {"credit": book.credit}
    for topic in filter(lambda topic: topic.entries, shown):
        names = {n.removesuffix(".FIGHTER") for entry in topic.entries for n in entry.names}
        entries = everything[topic.name].items()
        chosen[topic.name] = {name: _plain(entry) for name, entry in entries if name in names}
    return cast(RulesData, about | chosen)


def _plain(value: Any) -> Any:
    """With every attribute, though the log leaves out those at their defaults."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    return {k: _plain(v) for k, v in value.items()} if isinstance(value, dict) else value
