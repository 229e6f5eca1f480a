"""The conditions that lines and rules have given, and how they are kept in ordinary fields.

A fighter with the condition NAME has the field `condition:NAME`, and `rounds:NAME` if it is timed.
One of the system's own also has its flag set. The terms of all his conditions are together in
`clock:terms`, so that a rule reads one field to learn what they do.
"""

from functools import lru_cache

from msgspec import json

from combat_es.model.data import Data, Value
from combat_es.model.rulebook import CONDITION, ROUNDS, Rulebook
from combat_es.model.state import State
from combat_es.spelling import folded

TERMS = "clock:terms"


class Terms(Data, frozen=True):
    """What one condition does, and what ends it.

    A `timed` one counts the turns of `whose`, or else its bearer's, and `is_counting` once such a
    turn has begun. `until` is the field tested to end it. `hurts` and `heals` are dice. `rule` is
    the id of the rule that gave it, if no line did.
    """

    name: str
    timed: bool = False
    is_counting: bool = False
    whose: str | None = None
    until: str = ""
    hurts: str = ""
    heals: str = ""
    ignore: tuple[str, ...] = ()
    modifiers: tuple[tuple[str, int], ...] = ()
    rule: str = ""

    @property
    def has_end(self) -> bool:
        return self.timed or bool(self.until)


class Borne(Data, frozen=True):
    """A condition on a fighter. `rounds` includes a turn under way, and is None if not timed."""

    name: str
    rounds: int | None
    terms: Terms


def conditions(state: State, who: str) -> list[Borne]:
    """The conditions that a line or a rule gave a fighter, by name.

    In a state that hides the bookkeeping, each has its name and rounds but bare terms.
    """
    fields = state.fields.get(who, {})
    known = {terms.name: terms for terms in load_terms(fields.get(TERMS))}
    names = [field.removeprefix(CONDITION) for field in fields if field.startswith(CONDITION)]
    return [
        Borne(name, _number(fields.get(ROUNDS + name)), known.get(name, Terms(name)))
        for name in sorted(names, key=folded)
    ]


def lasting_conditions(book: Rulebook, state: State, who: str) -> list[Terms]:
    """Those that go with `keep=`: they have no end, and are not a flag that ends with the fight."""
    return [
        borne.terms
        for borne in conditions(state, who)
        if not borne.terms.has_end
        and (borne.name not in book.fields or book.fields[borne.name].role != "passing")
    ]


def has_condition(state: State, who: str, name: str) -> bool:
    return any(folded(borne.name) == folded(name) for borne in conditions(state, who))


def store_terms(terms: tuple[Terms, ...]) -> str | None:
    return json.encode(terms).decode() if terms else None


@lru_cache(maxsize=1024)
def load_terms(stored: Value | None) -> tuple[Terms, ...]:
    return json.decode(str(stored), type=tuple[Terms, ...]) if stored else ()


def _number(value: Value | None) -> int | None:
    return value if isinstance(value, int) else None
