"""Telling missile weapons from melee ones, and warnings for an attack with the wrong kind."""

import re

from combat_es.errors import listed
from combat_es.kit import Act, Offer, Rule
from combat_es.spelling import quote
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.hands import BODY_PARTS

WEAPON_USED = Rule(
    "weapon-used",
    "An attack uses the weapon in hand, unless with= names another. "
    "A weapon that was given no damage does SB.",
    "program",
)


def is_missile(who: Character) -> bool:
    """Whether the weapon in use is reloaded, or does flat damage with no Strength Bonus."""
    return who.wielded != "unarmed" and (who.reload is not None or not who.damage[0])


IN_MELEE = Offer(suits=lambda who: not is_missile(who))


def may_be_missile(who: Character) -> bool:
    """False only of bare hands, and of a weapon whose name says that it is for melee."""
    if is_missile(who) or (who.range and who.wielded != "unarmed"):
        return True
    from combat_es.systems.wfrp2.gear import MELEE_WORDS

    words = set(re.findall(r"\w+", who.wielded))
    if words & {"throwing", "thrown"}:
        return True
    return not (words & {*MELEE_WORDS, *BODY_PARTS})


def check_missile(table: Wfrp, act: Act[Character]) -> None:
    """Warn of a shot that adds the Strength Bonus, unless the weapon is clearly a thrown one."""
    who = act.who
    if not _adds_strength(who) or who.reload is not None:
        return
    if not act.line.weapon and (missiles := _other_weapons(who, adding_strength=False)):
        _suggest(table, who, "shoots", missiles)
    elif not may_be_missile(who):
        message = f"{who} shoots with no missile weapon ({who.wielded}). If that is a slip, `undo`."
        table.warn(WEAPON_USED, message, who)
    elif who.damage == (True, 0) and "." not in who.stored_name(Character.damage):
        field = f"{quote(who.wielded)}.damage" if who.wielded else "damage"
        table.warn(
            WEAPON_USED,
            f"{who}'s {who.wielded or 'weapon'} has no damage of its own, so the shot adds the "
            f"Strength Bonus. Give it one, as in `set {who.typed} {field}=4`.",
            who,
        )


def check_melee_weapon(table: Wfrp, act: Act[Character]) -> None:
    """Warn of a blow that does a missile's flat damage, by one who has a melee weapon."""
    who = act.who
    if act.line.weapon or _adds_strength(who):
        return
    if melee_weapons := _other_weapons(who, adding_strength=True):
        _suggest(table, who, "strikes", melee_weapons)


def _adds_strength(who: Character) -> bool:
    return who.wielded == "unarmed" or who.damage[0]


def _other_weapons(who: Character, *, adding_strength: bool) -> list[str]:
    """The fighter's weapons whose damage does, or does not, add the Strength Bonus."""
    found = []
    for weapon in who.weapons:
        with who.wielding(weapon):
            if weapon != "unarmed" and _adds_strength(who) == adding_strength:
                found.append(weapon)
    return found


def _suggest(table: Wfrp, who: Character, verb: str, weapons: list[str]) -> None:
    table.warn(
        WEAPON_USED,
        f"{who} {verb} with the weapon in hand ({who.wielded or 'unnamed'}), and does its damage. "
        f"If that is a slip, `undo` and add {listed(f'with={quote(each)}' for each in weapons)}.",
        who,
    )
