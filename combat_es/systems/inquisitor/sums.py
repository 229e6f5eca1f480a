"""The named sums of Inquisitor, which stances, conditions and house rules can modify."""

from combat_es.kit import NamedSum


def _defence(name: str) -> NamedSum:
    return NamedSum(
        name, f"The number to {name}", label=f"to {name}", keys=["defend"], is_test=True
    )


TO_HIT = NamedSum("to-hit", "The number to hit with any blow or shot", keys=["hit"], is_test=True)
BLOCK, PARRY, SIDESTEP, DODGE = map(_defence, ("block", "parry", "sidestep", "dodge"))
DAMAGE = NamedSum("damage", "The damage of a blow or shot that the fighter lands", keys=["damage"])
INITIATIVE = NamedSum("initiative", "The total in a roll for the initiative", keys=["init"])

DEFENCES = (BLOCK, PARRY, SIDESTEP, DODGE)
