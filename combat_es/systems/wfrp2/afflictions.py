"""The conditions that come of criticals, fear and talents. Each entry says all that one does."""

from typing import Any

from msgspec.structs import replace

from combat_es.kit import ACT, TESTS, Condition, Modifier, conditions
from combat_es.kit.turns import HALF, Combatant
from combat_es.model.conditions import TERMS, store_terms
from combat_es.systems.wfrp2.conditions import DEFENDING
from combat_es.systems.wfrp2.sums import DAMAGE, TO_HIT

_CAREFUL_ACTIONS = ("attack", "guarded-attack", "shoot", "disengage")
_ALL_BUT_ESCAPE = (
    *_CAREFUL_ACTIONS,
    *("charge", "swift-attack", "all-out-attack", "free-attack", "feint", "manoeuvre", "aim"),
    *("parrying-stance", "defensive-stance", "move", "run", "jump", "stand", "ready", "reload"),
    *("cast", "channel", "treat", "frenzy", *DEFENDING),
)
_HURT_LEG = [Modifier(TESTS, -20, "hurt leg", only="ag")]


def _lose_half_action(table: Any, fighter: Any) -> None:
    fighter.half_actions -= HALF


def _begin_retests(table: Any, fighter: Any) -> None:
    """Once Fear has cost a turn, a test may end it, unless it was given with an end of its own."""
    terms = conditions.find(fighter, "afraid")
    if terms is None:
        conditions.give(table, fighter, "afraid", until="wp")
    elif not terms.has_end:
        others = (each for each in conditions.borne_by(fighter) if each != terms)
        table.draft.put(fighter.id, TERMS, store_terms((*others, replace(terms, until="wp"))))


class Afflictions(Combatant):
    afraid = Condition(
        "Can neither act nor dodge. Loses a turn, then tests WP to end it as each turn begins",
        "base",
        forbids=(ACT, "dodge"),
        at_turn_end=_begin_retests,
    )
    unsettled = Condition(
        "-10 WS and BS",
        "base",
        modifiers=[Modifier(TESTS, -10, only="ws"), Modifier(TESTS, -10, only="bs")],
    )
    frenzied = Condition(
        "+10 S and WP, and -10 WS and Int. Must go for the nearest enemy with a charge, a swift "
        "attack or an all-out attack, and cannot retreat",
        "base",
        modifiers=[
            *(Modifier(TESTS, 10, only=field) for field in ("s", "wp")),
            *(Modifier(TESTS, -10, only=field) for field in ("ws", "int")),
            Modifier(DAMAGE, 1, only="strength"),
        ],
        forbids=_CAREFUL_ACTIONS,
    )
    entangled = Condition(
        "Can only try to `escape`, and is hit as if helpless",
        "base",
        modifiers=[
            Modifier(
                TO_HIT,
                20,
                "entangled target",
                against=True,
                when=lambda at: at.options.snared == "easier",
            )
        ],
        forbids=_ALL_BUT_ESCAPE,
    )
    disarmed = Condition("Has dropped the weapon in hand, and fights unarmed until `ready`", "base")
    off_hand_empty = Condition("Has dropped the off hand's weapon, until `ready`", "base")

    staggered = Condition("Has only a half action a turn", "base", at_turn_start=_lose_half_action)
    dazed = Condition("Can take no action, not even a defence", "base", forbids=(ACT, *DEFENDING))
    hampered = Condition(
        "-10 WS, until treated", "base", modifiers=[Modifier(TESTS, -10, only="ws")], role="lasting"
    )
    limping = Condition(
        "Movement 1, no dodge and -20 Agility, for a time",
        "base",
        modifiers=_HURT_LEG,
        forbids=["dodge"],
    )
    lame = Condition(
        "Movement 1, no dodge and -20 Agility, until treated",
        "base",
        modifiers=[
            Modifier(TESTS, -20, "hurt leg", only="ag", when=lambda at: not at.bearer.limping)
        ],
        forbids=["dodge"],
        role="lasting",
    )
    weapon_arm_numb = Condition("Fights with the off hand, for a time", "reading")
    off_arm_numb = Condition("Has no use of a shield or second weapon, for a time", "reading")
    weapon_arm_useless = Condition(
        "Fights with the off hand, until treated", "reading", role="lasting"
    )
    off_arm_useless = Condition(
        "Has no use of a shield or second weapon, until treated", "reading", role="lasting"
    )
    sudden_death = Condition("A critical of sudden-death-at or more kills", "base")

    @property
    def has_weapon_arm(self) -> bool:
        return not (self.weapon_arm_numb or self.weapon_arm_useless)

    @property
    def has_off_arm(self) -> bool:
        return not (self.off_arm_numb or self.off_arm_useless)

    @property
    def can_use_off_hand(self) -> bool:
        """Whether a shield or a second weapon is of use. A lone good arm holds the main weapon."""
        return self.has_weapon_arm and self.has_off_arm and not self.off_hand_empty
