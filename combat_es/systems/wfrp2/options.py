"""The options of WFRP: the rules on which tables differ."""

from combat_es.kit import Number, OneOf, Option, Options


class WfrpOptions(Options):
    opposed_tie = Option(
        OneOf("stalemate", "reroll"), "An opposed test in which both fail, or have equal degrees"
    )
    offhand_parry = Option(Number(-100, 0), "The penalty to a parry with the off hand", 0, -20)
    fury = Option(OneOf("everyone", "off"), "Who may roll again on a 10 for damage")
    prone_bonus = Option(Number(-100, 100), "What a prone target adds to an attack", 10)
    precise_bonus = Option(Number(0, 10), "What a precise weapon adds to a critical's value", 1)
    kills_at = Option(Number(1, 11), "The lowest critical effect that kills", 9, 6)
    criticals = Option(
        OneOf("number", "apply"),
        "Whether a critical effect is only recorded, or also becomes its conditions",
        guided="apply",
    )
    sudden_death_at = Option(
        Number(1, 11), "The lowest critical effect that kills one marked sudden-death", 6, 5
    )
    stun_test = Option(OneOf("opposed", "plain"), "The Strength test of Strike to Stun")
    snared = Option(
        OneOf("helpless", "easier"), "Whether the entangled are hit as if helpless, or at +20"
    )
