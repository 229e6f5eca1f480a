"""The rulings in words that are in force. Each is a field of the fight."""

from functools import lru_cache

from msgspec import json

from combat_es.model.modifiers import HouseRule
from combat_es.model.rulebook import RULING
from combat_es.model.state import FIGHT, State
from combat_es.spelling import folded


def ruling_field(text: str) -> str:
    """The field that holds a ruling. Letter case and spacing make no difference."""
    return RULING + folded(text)


def stored_rulings(state: State) -> list[str]:
    """The stored form of each ruling in force."""
    fields = state.fields.get(FIGHT, {})
    return [str(value) for name, value in fields.items() if name.startswith(RULING)]


def rulings(state: State) -> list[HouseRule]:
    """The precedents and house rules in force, in alphabetical order."""
    return sorted(map(load_ruling, stored_rulings(state)), key=lambda rule: folded(rule.text))


def store_ruling(rule: HouseRule) -> str:
    return json.encode(rule).decode()


@lru_cache(maxsize=512)
def load_ruling(stored: str) -> HouseRule:
    return json.decode(stored, type=HouseRule)
