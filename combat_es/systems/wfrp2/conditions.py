"""WFRP's conditions and stances. Each entry says all that one does to sums and to actions."""

from combat_es.kit import ACT, Condition, Modifier, Rule, Trait
from combat_es.kit.turns import SURPRISE, Combatant
from combat_es.systems.wfrp2.sums import DEFENCES, TO_HIT

MODIFIERS = Rule(
    "attack-modifiers",
    "An unaware target is +30. In melee a stunned one is +20, two to one is +10 and three to one "
    "+20. A shot is -20 at long range, -20 into a melee, and -10 against a shield whose bearer "
    "is aware of it.",
    "base",
)
DEFENDING = ("parry", "dodge")


class Conditions(Combatant):
    parrying = Condition("The parrying stance's parry is unspent", until_next_turn=True)
    parry_next_round = Condition(
        "In a parrying stance, but has already parried this round", "reading", until_next_turn=True
    )
    guarded = Condition(
        "+10 to parry and dodge, until the next turn",
        modifiers=[Modifier(DEFENCES, 10)],
        until_next_turn=True,
        rule=Rule(
            "guard", "After a guarded attack, parries and dodges are +10 until the next turn."
        ),
    )
    defensive = Condition(
        "In a defensive stance, until the next turn",
        "base",
        modifiers=[Modifier(TO_HIT, -20, "defensive stance", against=True, only="melee")],
        until_next_turn=True,
        rule=Rule("defensive-target", "One in a defensive stance is -20 to hit in melee.", "base"),
    )
    all_out = Condition(
        "Can neither parry nor dodge, until the next turn",
        "base",
        forbids=DEFENDING,
        until_next_turn=True,
    )
    running = Condition(
        "Ran, and has not had a turn since",
        modifiers=[
            Modifier(TO_HIT, 20, "running target", against=True, only="melee"),
            Modifier(TO_HIT, -20, "running target", against=True, only="shot"),
        ],
        until_next_turn=True,
        rule=Rule("running-target", "One who ran is +20 to hit in melee and -20 to shoot at."),
    )
    delayed = Condition("Holds a half action in reserve", until_next_turn=True)
    aiming = Condition("+10 if a standard attack comes next", "base")
    channelling = Condition("Adds Magic to a spell, if that comes next", "base")
    prone = Condition(
        "On the ground",
        "unchecked",
        modifiers=[
            Modifier(
                TO_HIT,
                lambda at: at.options.prone_bonus,
                "prone target",
                against=True,
                only="melee",
            )
        ],
        rule=Rule("prone-target", "A prone target is +10 to hit in melee.", "unchecked"),
    )
    stunned = Condition(
        "Can neither act nor defend",
        "base",
        modifiers=[
            Modifier(TO_HIT, 20, "stunned target", against=True, only="melee", rule=MODIFIERS)
        ],
        forbids=(ACT, *DEFENDING),
        rule=Rule("cannot-act", "The stunned can only pass.", "base"),
    )
    helpless = Condition(
        "Is hit without a roll",
        "base",
        forbids=(ACT, *DEFENDING),
        rule=Rule("helpless-cannot-act", "The helpless can only pass.", "unchecked"),
    )


SURPRISED = Trait(
    "surprised",
    "Loses the first turn, and can neither parry nor dodge",
    "reading",
    forbids=DEFENDING,
    rule=SURPRISE,
)
