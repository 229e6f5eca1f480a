"""Checks on the names that a system gives as strings, which a type checker cannot see.

These run whenever a system is built, so they must be quick. `source_checks` has the slow ones.
"""

import re
import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from combat_es.errors import Refused
from combat_es.kit.kinds import Kind, OneOf, SomeOf
from combat_es.kit.sums import TESTS
from combat_es.kit.traits import ACT
from combat_es.model.data import Value, spelled

if TYPE_CHECKING:
    from combat_es.kit.system import System

_NAMED_OUTCOMES = re.compile(r"\b(?:(?:after|next)=([\w.|-]+)|has:([\w.-]+))")


class SystemMistake(UserWarning):
    """A mistake in a rule system. A `strict` system raises it, and any other only warns."""


def report(system: "System", mistakes: Iterable[str], *, fatal: bool) -> None:
    if found := list(mistakes):
        mistake = SystemMistake(f"In the rule system {system.name}: {'; '.join(found)}.")
        if fatal:
            raise mistake
        warnings.warn(mistake, stacklevel=3)


def mistakes(system: "System") -> Iterator[str]:
    """Every name in the system's declarations that refers to nothing."""
    yield from _in_fields(system)
    yield from _in_values(system)
    yield from _in_traits(system)
    yield from _in_phrases(system)


def _in_fields(system: "System") -> Iterator[str]:
    named = [("health=", system.health)]
    named += [(f"{name}'s starts_as=", f.entry.starts_as) for name, f in system.fields.items()]
    named += [("tests=", name) for name in (system.tests.fields if system.tests else ())]
    named += [(f"the trait {trait.name}", trait.field_name) for trait in system.traits]
    for name, defence in system.defences.items():
        entry = defence.entry
        tested = (test.field for test in (*entry.needs, *entry.readied_by))
        named += [(f"the defence {name}", each) for each in (entry.used_in, entry.spare, *tested)]
    for name, action in system.actions.items():
        named += [(f"{name}'s by=", action.by)] if action.by not in ("fight", "fighter") else []
    for where, field in named:
        if field and field not in system.fields:
            yield f"{where} names {field}, which is not a field"


def _in_values(system: "System") -> Iterator[str]:
    for name, option in system.options.items():
        for value in option.entry.readings:
            if not _takes(option.kind, value):
                yield f"the option {name} cannot be {value}"
    for name, field in system.fields.items():
        if isinstance(field.kind, OneOf | SomeOf) and not _takes(field.kind, field.default):
            yield f"the field {name} cannot be its default, {field.default}"


def _takes(kind: Kind[Any], value: Value | None) -> bool:
    try:
        if value not in (None, ""):
            kind.parse(spelled(value))
    except (ValueError, Refused):
        return False
    return True


def _in_traits(system: "System") -> Iterator[str]:
    keys = {name for action in system.actions.values() for name in system.keys_of(action)}
    for named in system.sums.values():
        for key in set(named.keys) - keys - set(system.arrival_keys) - set(TESTS.keys):
            yield f"the sum {named.name} names {key}, which is not a key"
    forbiddable = {ACT, *system.actions, *system.defences}
    for trait in system.traits:
        holder = system.fields.get(trait.among)
        words = holder.kind.suggestions if holder else ()
        if words and trait.name not in words:
            yield f"{trait.among} cannot hold the trait {trait.name}"
        for what in set(trait.forbids) - forbiddable:
            yield f"{trait.name} forbids {what}, which is no action or defence"
        for named in (each for modifier in trait.modifiers for each in modifier.sums):
            if named.name not in system.sums:
                yield f"{trait.name} modifies {named.name}, which is not among the parts"


def _in_phrases(system: "System") -> Iterator[str]:
    for key in system.own_phrases:
        rule, dot, _ = key.partition(".")
        if dot and rule not in system.rules:
            yield f"the phrase {key} belongs to no rule"
        elif not dot and key not in system.actions:
            yield f"the phrase {key} belongs to no action"
    if system.own_phrases:
        for id, each in system.rules.items():
            for outcome in (*each.hits, *each.hurts):
                if f"{id}.{outcome}" not in system.phrases:
                    yield f"{id} counts the outcome {outcome}, which has no phrase"
    conditions = " ".join(when for phrase in system.own_phrases.values() for when in phrase.when)
    for neighbours, tallied in _NAMED_OUTCOMES.findall(conditions):
        for name in (neighbours or tallied).split("|"):
            if name not in system.phrases and name not in system.rules:
                yield f"a phrase's condition names {name}, which is no rule or outcome"
