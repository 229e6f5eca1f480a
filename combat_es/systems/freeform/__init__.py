"""A tracker for any game: initiative, rounds, health and conditions, and no other rules."""

from typing import Any

from combat_es.kit import Act, Action, Fighter, System, Table
from combat_es.systems.freeform import health, order
from combat_es.systems.freeform.fighter import Character, FreeformOptions


@Action(
    "declare",
    "Any fighter may declare any verb, with any key=value. It is recorded, and changes nothing.",
    "program",
    targets="optional",
    text=True,
)
def declare(table: Table[Fighter, Any], act: Act[Fighter]) -> None:
    """The referee applies what follows with `hurt`, `condition` or `set`."""


SYSTEM = System(
    "freeform",
    "Any game, with no rules applied",
    fighter=Character,
    options=FreeformOptions,
    parts=[declare, order, health],
    phrases=order.PHRASES | health.PHRASES,
    any_action=declare,
    schedule=order.ORDER,
    harm=health.HEALTH,
    arrive=health.arrive,
    adjust=health.adjust,
    terms_have_owners=True,
    strict=True,
)
