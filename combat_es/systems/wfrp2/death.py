"""Death, fate points and bleeding."""

from typing import Any

from combat_es.kit import D100, Condition, Key, Rule, Sum, Table, Target
from combat_es.systems.wfrp2.profile import Profile

FATE = Rule("fate", "One who would die loses a fate point instead, and is out but alive.", "base")
BLEEDING = Rule(
    "blood-loss",
    "One who is bleeding dies on a d100 of 20 or less as each turn begins, until treated.",
    "base",
)
BLOOD_LOSS = Key("blood-loss", "surviving the loss of blood", sides=100)


def spend_fate(table: Table[Any, Any], fighter: "Mortal") -> None:
    fighter.fate -= 1
    fighter.out, fighter.bleeding = True, False
    table.resolve(FATE, "spent", fighter)


def bleed(table: Table[Any, Any], fighter: "Mortal") -> None:
    needed = Target(Sum.of("to survive", BLEEDING.term("above the 20 that kills", 21)), over=True)
    if table.test(fighter, BLOOD_LOSS, D100, needed):
        table.resolve(BLEEDING, "survives", fighter)
    elif fighter.fate:
        table.resolve(BLEEDING, "deadly", fighter)
        spend_fate(table, fighter)
    else:
        fighter.out = True
        table.resolve(BLEEDING, "kills", fighter)


class Mortal(Profile):
    bleeding = Condition(
        "May die as each turn begins, until treated", "base", at_turn_start=bleed, role="lasting"
    )
