"""The talents. Each entry says all that one does, and a rule that needs more asks `is_on`."""

import re

from combat_es.kit import TESTS, Modifier, Situation, Trait
from combat_es.systems.wfrp2.qualities import ARMOUR_PIERCING
from combat_es.systems.wfrp2.sums import CRITICAL, DAMAGE, TO_HIT

NAMES: list[str] = []


def _talent(name: str, summary: str, *modifiers: Modifier) -> Trait:
    NAMES.append(name)
    return Trait(name, summary, "base", among="talents", modifiers=modifiers)


def _is_unarmed(at: Situation) -> bool:
    return bool(at.bearer.wielded == "unarmed")


def _has_armour_to_pierce(at: Situation) -> bool:
    return ("well armoured" if ARMOUR_PIERCING.is_on(at.bearer) else "armoured") in at.tags


def _faces_a_greenskin(at: Situation) -> bool:
    race = (at.other.race or at.other.name) if at.other else ""
    return bool(re.search(r"\b(orc|goblin|hobgoblin)s?\b", race.lower()))


# Melee

STRIKE_MIGHTY_BLOW = _talent(
    "strike-mighty-blow", "+1 damage in melee.", Modifier(DAMAGE, 1, only="melee")
)
STRIKE_TO_INJURE = _talent(
    "strike-to-injure", "+1 to the value of a critical.", Modifier(CRITICAL, 1)
)
STRIKE_TO_STUN = _talent(
    "strike-to-stun",
    "With `stun`, a melee hit does no damage but calls for a Strength test. If that is won, the "
    "target tests Toughness, at +10 for each point of head armour, or is stunned for d10 rounds.",
)
DISARM = _talent(
    "disarm",
    "With `disarm`, a melee hit does no damage but calls for an opposed Agility test. If that is "
    "won, the target drops the weapon in hand. Natural weapons cannot be dropped.",
)
LIGHTNING_PARRY = _talent(
    "lightning-parry",
    "With `lightning-parry`, a swift attack gives up one blow to ready a parry. "
    "There is still only one parry a round.",
)
STREET_FIGHTING = _talent(
    "street-fighting",
    "Unarmed attacks are +10 to hit and do +1 damage.",
    Modifier(TO_HIT, 10, only="melee", when=_is_unarmed),
    Modifier(DAMAGE, 1, only="melee", when=_is_unarmed),
)
WRESTLING = _talent(
    "wrestling",
    "+10 to tests of WS and Strength in a grapple, which is `other` with `grapple`.",
    Modifier(TESTS, 10, only="grapple", when=lambda at: "ws" in at.tags or "s" in at.tags),
)
AMBIDEXTROUS = _talent("ambidextrous", "No penalty for the off hand.")
NATURAL_WEAPONS = _talent(
    "natural-weapons",
    "Unarmed attacks count as a hand weapon, which can neither parry nor be dropped.",
)
FRENZY = _talent("frenzy", "A round of working up a rage leaves the fighter frenzied.")
GRUDGE_BORN_FURY = _talent(
    "grudge-born-fury",
    "+5 WS against one whose race, or else name, is orc, goblin or hobgoblin.",
    Modifier(TESTS, 5, "grudge-born fury", only="ws", when=_faces_a_greenskin),
)
QUICK_DRAW = _talent("quick-draw", "Once a round, `ready` is a free action.")
SWASHBUCKLER = _talent("swashbuckler", "`jump` is a half action.")

# Shooting

MIGHTY_SHOT = _talent("mighty-shot", "+1 damage with a shot.", Modifier(DAMAGE, 1, only="shot"))
SURE_SHOT = _talent(
    "sure-shot",
    "A shot ignores one point of armour, besides any that an armour-piercing weapon does.",
    Modifier(DAMAGE, 1, only="shot", when=_has_armour_to_pierce),
)
SHARPSHOOTER = _talent(
    "sharpshooter", "An aimed shot gets a further +10.", Modifier(TO_HIT, 10, only="aimed shot")
)
RAPID_RELOAD = _talent(
    "rapid-reload",
    "Reloading takes a half action less. If that makes it free, a swift attack can be all shots.",
)
MASTER_GUNNER = _talent(
    "master-gunner", "Reloading a gunpowder weapon takes a half action less, on top of any other."
)

# Fear

FRIGHTENING = _talent("frightening", "Causes Fear: see `frighten`.")
TERRIFYING = _talent("terrifying", "Causes Terror: see `frighten`.")
UNSETTLING = _talent("unsettling", "Enemies who fail a WP test are unsettled: see `frighten`.")
FEARLESS = _talent("fearless", "Ignores Fear and the unsettling, and takes Terror as Fear.")
STOUT_HEARTED = _talent(
    "stout-hearted", "+10 to tests against Fear and Terror.", Modifier(TESTS, 10, only="fear")
)
UNDEAD = _talent("undead", "Ignores Fear, Terror and stunning.")

# Magic and healing

MIGHTY_MISSILE = _talent(
    "mighty-missile", "+1 damage with a magic missile.", Modifier(DAMAGE, 1, only="spell")
)
ARMOURED_CASTING = _talent("armoured-casting", "Takes 3 off the penalty for casting in armour.")
DARK_MAGIC = _talent(
    "dark-magic",
    "With `dark`, a spell rolls one more d10 and drops the lowest. All count for the curse.",
)
SURGERY = _talent(
    "surgery",
    "+10 to Heal, which gives the heavily wounded 2 wounds, not 1. "
    "A patient is +20 to keep a limb.",
    Modifier(TESTS, 10, only="heal"),
)
