"""Checking an `expect` line."""

from combat_es.errors import CheckFailed, listed
from combat_es.kit.system import System
from combat_es.language.statements import Expectation
from combat_es.model.data import Value, spelled
from combat_es.model.sheet import public_name, public_value
from combat_es.model.state import FIGHT, OPTIONS, State
from combat_es.spelling import folded


def check(system: System, state: State, expectation: Expectation) -> None:
    faults = []
    for wanted in expectation.values:
        name = wanted.field
        owner = expectation.who or (FIGHT if name in ("round", "turn") else OPTIONS)
        entry = system.book.field(name) if expectation.who else None
        actual = state.get(owner, name)
        if actual is None and entry:
            actual = entry.default
        if _meaning(actual) != _meaning(wanted.value):
            shown = public_name(system.book, state, name) if expectation.who else name
            expected, found = (_shown(system, state, name, each) for each in (wanted.value, actual))
            faults.append(f"{shown}={expected}, but it is {found}")
    if faults:
        whose = f"{state.name(expectation.who)} to have " if expectation.who else ""
        raise CheckFailed(f"Expected {whose}{listed(faults, 'and')}.")


def _meaning(value: Value | None) -> object:
    """A form of the value for comparing, without letter case or the order of a list."""
    return sorted(folded(spelled(value)).split(","))


def _shown(system: System, state: State, field: str, value: Value | None) -> str:
    if field == "turn" and value:
        return state.name(str(value))
    return spelled(public_value(system.book, state, field, value))
