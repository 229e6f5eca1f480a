"""What a hit does: damage, protection and fury."""

from collections.abc import Container

from combat_es.kit import D10, D100, Dice, Harm, Health, Key, Rule, Sum, Term, percentile, stage
from combat_es.kit.common_actions import DURATION, LOCATION
from combat_es.kit.wounds import wounds_lost
from combat_es.systems.wfrp2 import sums
from combat_es.systems.wfrp2.checks import passes
from combat_es.systems.wfrp2.criticals import CRITICAL, HIGHEST_VALUE, suffer_critical
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.hands import is_bare_handed
from combat_es.systems.wfrp2.healing import end_untreated
from combat_es.systems.wfrp2.profile import LOCATIONS
from combat_es.systems.wfrp2.qualities import IMPACT, QUALITIES, TIRING
from combat_es.systems.wfrp2.turn import this_round

WOUNDS = Rule(
    "damage",
    "A hit costs a d10 plus the weapon's damage, less the Toughness Bonus and the armour there.",
    "base",
    hits=("wounds", "beyond", "none", "harmless"),
    hurts=("wounds", "beyond"),
)
UNARMED = Rule("unarmed", "Bare hands do SB - 4, and armour counts double.", "base")
ULRIC = Rule(
    "fury",
    "On a 10 for damage the attack is tested again. A pass adds a d10, as does each further 10.",
    "base",
)

DAMAGE = Key("damage", "damage", sides=10)
FURY = Key("fury", "Ulric's Fury", sides=100)

CHART = tuple(zip((15, 35, 55, 80, 90, 100), LOCATIONS, strict=True))
"""The highest roll for each location."""


def roll_location(table: Wfrp, who: Character) -> str:
    """Where a hit lands that had no roll to hit."""
    return table.roll(who, LOCATION, D100, lambda faces: percentile.look_up(CHART, faces[0]))


def wound(
    table: Wfrp,
    who: Character,
    target: Character,
    location: str,
    to_hit: Sum,
    helpless: bool,
    kind: str,
) -> None:
    """Roll the damage of a hit with the weapon in use. Its `kind` is "melee" or "shot"."""
    # Reading the profiles first reports a missing field before the die is asked for.
    armour, is_bare = target.armour[location], is_bare_handed(who)
    uses_strength, added = (True, -4 * is_bare) if who.wielded == "unarmed" else who.damage
    tags = (kind, *("strength",) * uses_strength, *("armoured", "well armoured")[:armour])
    modifiers = (
        WOUNDS.term("SB", who.strength_bonus, who) if uses_strength else None,
        (UNARMED if is_bare else WOUNDS).term(who.wielded or "weapon", added, who),
        *_protection(target, location),
        UNARMED.when(is_bare, "armour again", -armour, target),
        *table.modifiers(sums.DAMAGE, who, target, tags),
    )
    highest = (20 if helpless else 10) + sum(term.value for term in modifiers if term)
    if highest > 0 or (to_hit.total > 0 and table.options.fury == "everyone"):
        _damage(table, who, target, location, modifiers, to_hit, helpless)
        return
    # Dice that were typed are still taken, or they would go to the next blow.
    table.roll(who, DAMAGE, Dice(1 + _has_impact(table, who) + helpless, 10), lambda faces: None)
    target.location = location
    table.resolve(WOUNDS, "harmless", who, target, location=location.replace("-", " "))


@stage
def _damage(
    table: Wfrp,
    who: Character,
    target: Character,
    location: str,
    modifiers: tuple[Term | None, ...],
    to_hit: Sum,
    helpless: bool,
) -> None:
    excess = _roll_damage(table, who, target, location, modifiers, to_hit, helpless)
    _critical(table, who, target, location, excess, by_weapon=True)


@stage
def _roll_damage(
    table: Wfrp,
    who: Character,
    target: Character,
    location: str,
    modifiers: tuple[Term | None, ...],
    to_hit: Sum,
    helpless: bool,
) -> int:
    target.wounds  # noqa: B018 - a missing field is reported before the die is asked for
    dice = _damage_dice(table, who, to_hit, helpless)
    return _lose_wounds(table, who, target, location, dice.plus(*modifiers))


def _lose_wounds(
    table: Wfrp, who: Character | None, target: Character, location: str, damage: Sum
) -> int:
    """Take the damage, after protection, off the wounds. Returns the value of any critical."""
    left, damage = target.wounds, damage.at_least(0, WOUNDS.id)
    total, place = damage.total, location.replace("-", " ")
    lost = min(total, left)
    target.location, target.wounds = location, left - lost
    outcome = "none" if not total else "wounds" if lost else "beyond"
    working = wounds_lost(WOUNDS, damage, lost, who, target)
    table.resolve(WOUNDS, outcome, who, target, *working, lost=lost, location=place)
    return min(total - lost, HIGHEST_VALUE)


def _critical(
    table: Wfrp,
    who: Character | None,
    target: Character,
    location: str,
    excess: int,
    *,
    by_weapon: bool,
) -> None:
    if excess and (effect := suffer_critical(table, who, target, excess, by_weapon)):
        from combat_es.systems.wfrp2.critical_table import apply

        apply(table, target, location, effect)


def _protection(target: Character, location: str, ignore: Container[str] = ()) -> list[Term]:
    terms = []
    if "toughness" not in ignore:
        terms.append(WOUNDS.term("TB", -target.toughness_bonus, target))
    if "armour" not in ignore:
        terms.append(WOUNDS.term("armour", -target.armour[location], target))
    return terms


def _has_impact(table: Wfrp, who: Character) -> bool:
    return IMPACT.is_on(who) and not (TIRING.is_on(who) and who.engaged_in < this_round(table))


@stage
def _damage_dice(table: Wfrp, who: Character, to_hit: Sum, helpless: bool) -> Sum:
    if _has_impact(table, who):
        best = table.roll(who, DAMAGE, Dice(2, 10), max)
        dice = [QUALITIES.die(DAMAGE, "better of 2d10", best, who)]
    else:
        dice = [WOUNDS.die(DAMAGE, D10, table.roll(who, DAMAGE, D10, sum), who)]
    if helpless:
        dice.append(WOUNDS.die(DAMAGE, "helpless d10", table.roll(who, DAMAGE, D10, sum), who))
    if any(die.value == 10 for die in dice) and table.options.fury == "everyone":
        dice += _fury(table, who, to_hit)
    return Sum("damage", tuple(dice))


@stage
def _fury(table: Wfrp, who: Character, to_hit: Sum) -> tuple[Term, ...]:
    confirmed = passes(table, who, FURY, to_hit.plus(*table.one_offs(who, FURY)))
    table.resolve(ULRIC, "confirmed" if confirmed else "failed", who)
    dice: list[Term] = []
    if confirmed:
        for _ in table.endless():
            with table.scope("Ulric's Fury"):
                dice.append(ULRIC.die(DAMAGE, "fury d10", table.roll(who, DAMAGE, D10, sum), who))
            if dice[-1].value < 10:
                break
    return tuple(dice)


class Wounds(Health):
    """Damage from no weapon meets toughness and armour, and can be critical. It has no fury."""

    protections = ("armour", "toughness")
    locations = LOCATIONS
    usual_location = "body"
    keys = (CRITICAL, DURATION)

    def locate(self, table: Wfrp, roll: int) -> str:
        return percentile.look_up(CHART, roll)

    def hurt(self, table: Wfrp, victim: Character, harm: Harm) -> None:
        damage = harm.amount.plus(*_protection(victim, harm.location, harm.ignore))
        excess = _lose_wounds(table, harm.by, victim, harm.location, damage)
        _critical(table, harm.by, victim, harm.location, excess, by_weapon=False)

    def heal(self, table: Wfrp, patient: Character, amount: Sum) -> None:
        """Any healing also counts as treatment."""
        super().heal(table, patient, amount)
        end_untreated(table, patient)
