"""Weapon qualities, and the shield. Each entry says all that one does."""

from combat_es.kit import Modifier, Rule, Situation, Trait
from combat_es.systems.wfrp2 import sums
from combat_es.systems.wfrp2.conditions import MODIFIERS

PARRY = Rule(
    "parry",
    "A parry is a test on WS. It needs the parrying stance or something in the off hand. "
    "A shield or a defensive weapon adds 10.",
    "base",
)
ONE_BONUS = Rule(
    "shield-and-defensive", "A shield and a defensive weapon together still add only 10.", "reading"
)
SPEED = Rule("weapon-speed", "A fast weapon is -10 to parry or dodge, and a slow one +10.", "base")
QUALITIES = Rule(
    "weapon-qualities",
    "Impact takes the better of two d10. Armour-piercing ignores one point of armour.",
    "base",
)


def _quality(name: str, summary: str, rule: Rule, *modifiers: Modifier) -> Trait:
    return Trait(
        name,
        summary,
        rule.origin,
        among="qualities",
        modifiers=modifiers,
        unless=lambda bearer: bearer.wielded == "unarmed",
        rule=rule,
    )


def _has_defensive_weapon(at: Situation) -> bool:
    return DEFENSIVE.is_on(at.bearer)


IMPACT = _quality("impact", "Damage is the better of two d10", QUALITIES)
FAST = _quality(
    "fast",
    "Harder to parry or dodge",
    SPEED,
    Modifier(sums.DEFENCES, -10, "fast weapon", against=True),
)
SLOW = _quality(
    "slow",
    "Easier to parry or dodge",
    SPEED,
    Modifier(sums.DEFENCES, 10, "slow weapon", against=True),
)
ARMOUR_PIERCING = _quality(
    "armour-piercing",
    "Ignores one point of armour",
    QUALITIES,
    Modifier(sums.DAMAGE, 1, "armour-piercing", only="armoured"),
)
DEFENSIVE = _quality(
    "defensive",
    "Helps a parry, unless a shield already does",
    PARRY,
    Modifier(sums.PARRY, 10, "defensive weapon", when=lambda at: at.bearer.offhand != "shield"),
)
PRECISE = _quality(
    "precise",
    "Adds to the value of a critical",
    Rule("precise", "A precise weapon adds 1 to the value of a critical.", "base"),
    Modifier(sums.CRITICAL, lambda at: at.options.precise_bonus, only="weapon"),
)

SHIELD = Trait(
    "shield",
    "Helps a parry, and hinders a shot that its bearer is aware of",
    "base",
    among="offhand",
    modifiers=[
        Modifier(sums.PARRY, 10, when=lambda at: not _has_defensive_weapon(at)),
        Modifier(sums.PARRY, 10, when=_has_defensive_weapon, rule=ONE_BONUS),
        Modifier(sums.TO_HIT, -10, against=True, only="seen shot", rule=MODIFIERS),
    ],
    rule=PARRY,
)
