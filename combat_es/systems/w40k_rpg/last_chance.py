"""Burning a fate point for good, to survive a death."""

from typing import Any

from combat_es.kit import Fighter, Key, Rule, Table

BURN = Rule(
    "burn-fate",
    "One who would die may burn a point of `fate-threshold` for good, and is then out but alive. "
    "It is offered under book=full, or when burn= is typed.",
    "base",
)

BURN_KEY = Key("burn", "whether to burn a fate point to survive", choices=("yes", "no"))


def die(
    table: Table[Any, Any],
    victim: Any,
    rule: Rule,
    outcome: str,
    who: Fighter | None,
    whom: Fighter | None = None,
) -> None:
    """Put the victim out: by burning fate, or else with the `outcome` of the `rule` that kills."""
    is_burnt = _chooses_to_burn(table, victim)
    victim.out = True
    if is_burnt:
        victim.fate_threshold -= 1
        victim.fate = min(victim.fate or 0, victim.fate_threshold)
        table.resolve(BURN, "saved", victim)
    else:
        table.resolve(rule, outcome, who, whom)


def _chooses_to_burn(table: Table[Any, Any], victim: Any) -> bool:
    if not (victim.fate_threshold and table.asks(victim, BURN_KEY)):
        return False
    return table.choose(victim, BURN_KEY, BURN_KEY.choices, BURN, default="yes") == "yes"
