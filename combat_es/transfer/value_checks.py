"""Checking the values in an imported step against the kinds of their fields and options."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from combat_es import limits
from combat_es.errors import Refused
from combat_es.kit import kinds
from combat_es.kit.fighter import Clock, Fighter
from combat_es.kit.kinds import Kind
from combat_es.kit.labels import Labels
from combat_es.kit.lists import FighterIds
from combat_es.kit.system import System
from combat_es.model import lines
from combat_es.model.data import Value, spelled
from combat_es.model.rulebook import ArgumentEntry, FieldEntry, OptionEntry, Rulebook
from combat_es.model.state import FIGHT, OPTIONS
from combat_es.model.step import Step

FIGHTER_ID = re.compile(r"#[0-9]{1,9}(\.[0-9]{1,9})?")

_CLOCK = {field.name: field.kind for field in Clock.declared()}
_EVERY_FIGHTER = {field.name: field.kind for field in Fighter.declared()}


class _Found(NamedTuple):
    """A value in a step. One that was typed has the `entry` that then said what it could be."""

    name: str
    kind: Kind[Any] | None
    value: Value | None
    entry: FieldEntry | OptionEntry | ArgumentEntry | None = None


def wrong_value(step: Step, book: Rulebook, system: System | None) -> str | None:
    """What is wrong with the first value that is not of its kind, if there is one.

    With no `system`, only the fields that every system has can be checked.
    """
    for name, kind, value, entry in _values(step, book, system):
        if kind is None or value is None:
            continue
        # A rule may go beyond a kind's range, and a kind may have narrowed since the fight.
        in_range = entry is not None and entry.accepts == kind.accepts
        if not _is_of_kind(value, kind, in_range=in_range):
            shown = f'the text "{value[:60]}"' if isinstance(value, str) else spelled(value)[:60]
            return f"{name[:60]} cannot be {shown}: it takes {kind.accepts}"
    return None


def _values(step: Step, book: Rulebook, system: System | None) -> Iterator[_Found]:
    for effect in step.effects:
        yield _Found(effect.field, _kind(system, effect.who, effect.field), effect.new)
    line = step.line
    if isinstance(line, lines.FightLine | lines.RulingLine):
        for name, value in line.options.items():
            yield _Found(name, _kind(system, OPTIONS, name), value, book.options.get(name))
    if isinstance(line, lines.FightLine | lines.AddLine):
        for recruit in line.recruits:
            # One who was kept or copied has values that the rules wrote.
            fields: Mapping[str, Value] = {**recruit.fields, "name": recruit.name}
            yield from (_Found(n, _kind(system, recruit.id, n), v) for n, v in fields.items())
    if isinstance(line, lines.SetLine):
        for edit in line.edits:
            if edit.operator == "=":
                kind = _kind(system, line.who, edit.field)
                yield _Found(edit.field, kind, edit.value, book.field(edit.field))
            else:
                yield _Found(edit.field, kinds.NUMBER, edit.value)
    if isinstance(line, lines.ActionLine):
        yield from _arguments(line, book, system)


def _arguments(line: lines.ActionLine, book: Rulebook, system: System | None) -> Iterator[_Found]:
    yield _Found("mod", kinds.NUMBER, line.mod)
    action = system.action(line.action) if system else None
    entries = book.actions[line.action].arguments if line.action in book.actions else {}
    for name, value in line.arguments.items():
        if action and name in action.arguments:
            yield _Found(name, action.arguments[name].kind, value, entries.get(name))


def _kind(system: System | None, who: str, field: str) -> Kind[Any] | None:
    """The kind of a stored field or option, if it has one."""
    if who == FIGHT:
        return _CLOCK.get(field)
    if not system:
        return None if who == OPTIONS else _EVERY_FIGHTER.get(field)
    if who == OPTIONS:
        return option.kind if (option := system.options.get(field)) else None
    family = system.fields.get(field.partition(".")[0])
    if family and (family.per_fighter or family.name == field):
        return family.kind
    member = system.fields.get(field.rpartition(".")[2])
    return member.kind if member and member.entry.of_weapon else None


def _is_of_kind(value: Value, kind: Kind[Any], *, in_range: bool) -> bool:
    try:
        if in_range and isinstance(kind, kinds.Number):
            return type(value) is int and kind.least <= value <= kind.most
        return _has_form(value, kind)
    except Exception:
        # A plug-in's kind may raise anything at a value that it never stored.
        return False


def _has_form(value: Value, kind: Kind[Any]) -> bool:
    """Whether a value has the type and the form in which a kind stores its values."""
    loaded = kind.load(value)
    match kind:
        case kinds.Number():
            return type(value) is int and abs(value) <= limits.NUMBER**2
        case kinds.Flag():
            return type(value) is bool
        case kinds.OneOf():
            return value in kind.suggestions
        case Labels():
            return type(value) is str
        case kinds.SomeOf():
            return type(value) is str and set(loaded) <= set(kind.suggestions)
        case kinds.FighterName():
            return type(value) is str and bool(FIGHTER_ID.fullmatch(value))
        case FighterIds():
            return type(value) is str and all(map(FIGHTER_ID.fullmatch, loaded))
        case kinds.Text() | kinds.Name():
            return type(value) is str
        case kinds.Anything():
            return True
        case _:
            # Any other kind vouches for a value by parsing it, or by storing it back unchanged.
            with suppress(ValueError, Refused):
                return type(kind.parse(spelled(value))) is type(value)
            return type(kind).store is not Kind.store and kind.store(loaded) == value
