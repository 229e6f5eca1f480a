"""The named sums of 40k, which conditions and house rules can modify."""

from combat_es.kit import NamedSum

SCORE = NamedSum("score", "The model's combat score", keys=["dice"], is_test=True)
ATTACKS = NamedSum("attacks", "How many attack dice the model rolls")
TO_HIT = NamedSum("to-hit", "The model's shots", keys=["hit"], is_test=True, roll_over=True)
TO_WOUND = NamedSum(
    "to-wound", "The model's rolls to wound", keys=["wound"], is_test=True, roll_over=True
)
SAVE = NamedSum(
    "save", "The model's armour saves", label="to save", keys=["save"], is_test=True, roll_over=True
)
DAMAGE = NamedSum("damage", "The damage of each unsaved wound that it inflicts", keys=["damage"])
