"""Weapon qualities, and the shield. Each entry says all that one does."""

from combat_es.kit import TESTS, Modifier, Rule, Situation, Trait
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


NAMES: list[str] = []
DEFENSIVE_OFF_HANDS = ("shield", "main-gauche", "buckler")
BALANCED_OFF_HANDS = ("main-gauche", "buckler", "sword-breaker")


def _quality(name: str, summary: str, rule: Rule | None = None, *modifiers: Modifier) -> Trait:
    NAMES.append(name)
    rule = rule or Rule(name, f"{summary}.", "base")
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
    return DEFENSIVE.is_on(at.bearer) and not at.bearer.disarmed


def _has_defensive_off_hand(at: Situation) -> bool:
    return at.bearer.offhand in DEFENSIVE_OFF_HANDS and at.bearer.can_use_off_hand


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
    "Helps a parry, unless the off hand already does",
    PARRY,
    Modifier(
        sums.PARRY,
        10,
        "defensive weapon",
        when=lambda at: not (at.bearer.disarmed or _has_defensive_off_hand(at)),
    ),
)
PRECISE = _quality(
    "precise",
    "Adds to the value of a critical",
    Rule("precise", "A precise weapon adds 1 to the value of a critical.", "base"),
    Modifier(sums.CRITICAL, lambda at: at.options.precise_bonus, only="weapon"),
)
BALANCED = _quality("balanced", "No penalty in the off hand")
PUMMELLING = _quality(
    "pummelling",
    "+10 to the Strength test of Strike to Stun",
    None,
    Modifier(TESTS, 10, only="stun"),
)
TIRING = _quality(
    "tiring", "Impact counts only in the round of the fighter's first blow, or of a charge"
)
SNARE = _quality("snare", "A hit leaves the target entangled")
SHRAPNEL = _quality(
    "shrapnel",
    "A shot needs no BS test. Name all who are in a line 2 yards wide: "
    "each tests Agility or takes the damage",
)
UNRELIABLE = _quality(
    "unreliable",
    "A roll to hit of 96 to 99 jams it. On 100 it is destroyed, and the firer takes its damage",
)
EXPERIMENTAL = _quality(
    "experimental",
    "A roll to hit of 96 to 98 jams it. On 99 or 100 it is destroyed, and the firer takes a "
    "Damage 8 hit",
)
HARMLESS = _quality("harmless", "A hit does no damage, as with a net")
BEST = _quality("best-craftsmanship", "+5 to hit", None, Modifier(sums.TO_HIT, 5))
POOR = _quality("poor-craftsmanship", "-5 to hit", None, Modifier(sums.TO_HIT, -5))


def _defensive_off_hand(name: str, summary: str, *more: Modifier) -> Trait:
    return Trait(
        name,
        summary,
        "base",
        among="offhand",
        modifiers=[
            Modifier(sums.PARRY, 10, when=lambda at: not _has_defensive_weapon(at)),
            Modifier(sums.PARRY, 10, when=_has_defensive_weapon, rule=ONE_BONUS),
            *more,
        ],
        unless=lambda bearer: not bearer.can_use_off_hand,
        rule=PARRY,
    )


SHIELD = _defensive_off_hand(
    "shield",
    "Helps a parry, and hinders a shot that its bearer is aware of",
    Modifier(sums.TO_HIT, -10, against=True, only="seen shot", rule=MODIFIERS),
)
MAIN_GAUCHE = _defensive_off_hand("main-gauche", "Helps a parry, and is balanced")
BUCKLER = _defensive_off_hand("buckler", "Helps a parry, and is balanced")
