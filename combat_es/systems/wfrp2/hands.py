"""What a fighter's hands can do: the off hand, hurt arms, and dropped or natural weapons."""

from combat_es.kit import FORCE_HINT, Act, Rule, Term, conditions
from combat_es.spelling import folded
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.qualities import BALANCED, BALANCED_OFF_HANDS
from combat_es.systems.wfrp2.talents import AMBIDEXTROUS, NATURAL_WEAPONS

OFF_HAND = Rule("off-hand", "An attack with the off hand is -20.", "base")
HANDS = Rule(
    "hands",
    "One who has dropped a weapon strikes unarmed. One whose weapon arm is of no use attacks and "
    "parries with the off hand, and one with neither arm can do neither.",
    "reading",
)

BODY_PARTS = ("", "unarmed", "bite", "claws", "fangs", "hooves", "horns", "talons", "teeth")
"""The weapon names that count as natural, for one who has the talent."""


def has_natural_weapon(who: Character) -> bool:
    return NATURAL_WEAPONS.is_on(who) and who.wielded in BODY_PARTS


def is_bare_handed(who: Character) -> bool:
    return who.wielded == "unarmed" and not NATURAL_WEAPONS.is_on(who)


def holds_weapon(who: Character) -> bool:
    return not (who.disarmed or who.wielded == "unarmed" or has_natural_weapon(who))


def drop_weapon(table: Wfrp, who: Character) -> None:
    if holds_weapon(who):
        conditions.give(table, who, "disarmed")


def can_parry(who: Character) -> bool:
    if who.offhand != "none" and who.can_use_off_hand:
        return True
    return (who.has_weapon_arm or who.has_off_arm) and not (who.disarmed or has_natural_weapon(who))


def has_off_hand_penalty(who: Character) -> bool:
    """Whether a parry with what the off hand holds is at the table's penalty."""
    return not (who.offhand in BALANCED_OFF_HANDS or AMBIDEXTROUS.is_on(who))


def weak_hand(who: Character, *, chosen: bool = False) -> Term | None:
    """The penalty for using the weapon in the off hand, by choice or for want of the other."""
    if who.has_weapon_arm and not chosen:
        return None
    is_excused = AMBIDEXTROUS.is_on(who) or BALANCED.is_on(who) or has_natural_weapon(who)
    return OFF_HAND.when(not is_excused, "off hand", -20, who)


def is_using_dropped_weapon(who: Character) -> bool:
    return who.disarmed and who.wielded == folded(who.weapon or "")


def take_up_weapon(table: Wfrp, act: Act[Character]) -> None:
    """Before a blow: check the arms, and fall back on bare hands if the weapon was dropped."""
    who = act.who
    if is_using_dropped_weapon(who) and not act.forced:
        table.draft.wielded[who.id] = "unarmed"
        table.resolve(HANDS, "unarmed", who)
    check_arms(table, act)


def check_arms(table: Wfrp, act: Act[Character]) -> None:
    who = act.who
    if (who.has_weapon_arm and who.has_off_arm) or act.forced or has_natural_weapon(who):
        return
    if not (who.has_weapon_arm or who.has_off_arm):
        raise HANDS.refuses(f"{who} has the use of neither arm.", FORCE_HINT)
    if who.two_handed and who.wielded != "unarmed":
        hint = "If the referee does not allow it, `undo` and use another weapon."
        table.warn(HANDS, f"{who} has one good arm, and this weapon needs two. {hint}", who)
