"""Which defences a fighter still has. The rules and the board both ask here."""

from collections.abc import Callable
from itertools import chain

from combat_es.model.data import Value
from combat_es.model.modifiers import FieldTest, FieldTests
from combat_es.model.rulebook import DefenceEntry, Rulebook
from combat_es.model.state import State

FieldReader = Callable[[str], Value | None]
"""Gives one fighter's stored value of a field."""


def defences_left(book: Rulebook, state: State, who: str) -> list[str]:
    """The names of the defences, such as parry, that a fighter could use in the round that is due.

    It reads bookkeeping, so give it the referee's state.
    """

    def read(field: str) -> Value | None:
        return state.get(who, field)

    forbidden = {
        what
        for trait in book.traits.values()
        if trait.forbids and _passes(book, FieldTest(trait.field, trait.value), read)
        for what in trait.forbids
    }
    return [
        name
        for name, defence in book.defences.items()
        if not read("out")
        and name not in forbidden
        and is_available(book, defence, read, state.round or 1)
        and (defence.able is None or _meets(book, defence.able, read))
    ]


def is_available(book: Rulebook, defence: DefenceEntry, read: FieldReader, round: int) -> bool:
    """Whether he has the round's own use or a spare one. Conditions are not considered."""
    has_use = bool(defence.spare and read(defence.spare)) or has_own(book, defence, read, round)
    return has_use and all(_passes(book, test, read) for test in defence.needs)


def has_own(book: Rulebook, defence: DefenceEntry, read: FieldReader, round: int) -> bool:
    """Whether the one use that each round gives is still to be had."""
    if defence.readied_by and not any(_passes(book, test, read) for test in defence.readied_by):
        return False
    used_in = read(defence.used_in) if defence.used_in else None
    return not isinstance(used_in, int) or used_in < round


def _passes(book: Rulebook, test: FieldTest, read: FieldReader) -> bool:
    entry, actual = book.fields[test.field], read(test.field)
    return test.holds(entry.default if actual is None else actual, is_list=entry.is_list)


def _meets(book: Rulebook, group: FieldTests, read: FieldReader) -> bool:
    results = chain(
        (_passes(book, test, read) for test in group.tests),
        (_meets(book, inner, read) for inner in group.groups),
    )
    return any(results) if group.any_one else all(results)
