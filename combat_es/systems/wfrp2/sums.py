"""The named sums of WFRP, which conditions, qualities and house rules can modify."""

from combat_es.kit import NamedSum

TO_HIT = NamedSum(
    "to-hit", "The number to hit, in melee or with a shot", keys=["hit"], is_test=True
)
PARRY = NamedSum("parry", "The number to parry", label="to parry", keys=["defend"], is_test=True)
DODGE = NamedSum("dodge", "The number to dodge", label="to dodge", keys=["defend"], is_test=True)
DAMAGE = NamedSum(
    "damage", "The damage of a blow, shot or magic missile that the fighter lands", keys=["damage"]
)
CRITICAL = NamedSum(
    "critical",
    "The value of a critical that the fighter inflicts",
    label="critical value",
    keys=["critical"],
)
CASTING = NamedSum("casting", "The total of a casting roll", keys=["casting"])

DEFENCES = (PARRY, DODGE)
