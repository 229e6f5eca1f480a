"""The named sums of the 40K roleplaying games, which conditions and house rules can modify."""

from combat_es.kit import NamedSum

TO_HIT = NamedSum(
    "to-hit", "The number to hit, in melee or with a shot", keys=["hit"], is_test=True
)
PARRY = NamedSum("parry", "The number to parry", label="to parry", keys=["defend"], is_test=True)
DODGE = NamedSum("dodge", "The number to dodge", label="to dodge", keys=["defend"], is_test=True)
PINNING = NamedSum(
    "pinning", "The number to avoid or get over pinning", keys=["pinning"], is_test=True
)
DAMAGE = NamedSum("damage", "The damage of each hit that the fighter lands", keys=["damage"])
CRITICAL = NamedSum(
    "critical",
    "The critical damage of a hit that the fighter lands, once it does any",
    label="critical damage",
)
