"""No rules at all: a log for a fight in any game."""

from typing import Any

from combat_es.kit import Act, Action, Fighter, System, Table


@Action(
    "declare",
    "Any fighter may declare any verb, with any key=value. It is recorded, and changes nothing.",
    "program",
    targets="optional",
    text=True,
)
def declare(table: Table[Fighter, Any], act: Act[Fighter]) -> None:
    """The referee applies what follows with `set`."""


SYSTEM = System("freeform", "Any game, with no rules applied", parts=[declare], any_action=declare)
