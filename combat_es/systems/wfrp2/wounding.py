"""What a hit does: damage, fury, criticals and fate."""

from collections.abc import Container, Sequence

from combat_es.kit import D10, D100, Dice, Harm, Health, Key, Rule, Sum, Term, percentile, stage
from combat_es.kit.wounds import wounds_lost
from combat_es.systems.wfrp2 import sums
from combat_es.systems.wfrp2.checks import passes
from combat_es.systems.wfrp2.fighter import LOCATIONS, Character, Wfrp
from combat_es.systems.wfrp2.qualities import IMPACT, QUALITIES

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
CRITICALS = Rule(
    "critical",
    "Once the wounds run out, the rest of the damage is the value of a critical, up to 10. A d100 "
    "on the chart gives its effect. The highest effects kill; the referee looks up "
    "the others.",
    "base",
)
FATE = Rule("fate", "One who would die loses a fate point instead, and is out but alive.", "base")

DAMAGE = Key("damage", "damage", sides=10)
FURY = Key("fury", "Ulric's Fury", sides=100)
CRITICAL = Key("critical", "the critical effect", sides=100)

HIGHEST_VALUE = 10

CHART = tuple(zip((15, 35, 55, 80, 90, 100), LOCATIONS, strict=True))
"""The highest roll for each location."""

# A row for each ten on the d100, and a column for each critical value.
EFFECTS = (
    (5, 7, 9, 10, 10, 10, 10, 10, 10, 10),
    (5, 6, 8, 9, 10, 10, 10, 10, 10, 10),
    (4, 6, 8, 9, 9, 10, 10, 10, 10, 10),
    (4, 5, 7, 8, 9, 9, 10, 10, 10, 10),
    (3, 5, 7, 8, 8, 9, 9, 10, 10, 10),
    (3, 4, 6, 7, 8, 8, 9, 9, 10, 10),
    (2, 4, 6, 7, 7, 8, 8, 9, 9, 10),
    (2, 3, 5, 6, 7, 7, 8, 8, 9, 9),
    (1, 3, 5, 6, 6, 7, 7, 8, 8, 9),
    (1, 2, 4, 5, 6, 6, 7, 7, 8, 8),
)


def wound(
    table: Wfrp, who: Character, target: Character, location: str, to_hit: Sum, helpless: bool
) -> None:
    # Reading the profiles first reports a missing field before the die is asked for.
    tags = ("armoured",) if target.armour[location] else ()
    modifiers = (
        *_weapon(who),
        *_protection(target, location),
        UNARMED.when(who.wielded == "unarmed", "armour again", -target.armour[location], target),
        *table.modifiers(sums.DAMAGE, who, target, tags),
    )
    highest = (20 if helpless else 10) + sum(term.value for term in modifiers if term)
    if highest > 0 or (to_hit.total > 0 and table.options.fury == "everyone"):
        _damage(table, who, target, location, modifiers, to_hit, helpless)
        return
    # Dice that were typed are still taken, or they would go to the next blow.
    table.roll(who, DAMAGE, Dice(1 + IMPACT.is_on(who) + helpless, 10), lambda faces: None)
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
    target.wounds  # noqa: B018 - a missing field is reported before the die is asked for
    dice = _damage_dice(table, who, to_hit, helpless)
    _suffer(table, who, target, location, dice.plus(*modifiers), by_weapon=True)


def _suffer(
    table: Wfrp,
    who: Character | None,
    target: Character,
    location: str,
    damage: Sum,
    *,
    by_weapon: bool,
) -> None:
    """Take the damage, after protection, off the wounds. What is left over is a critical."""
    left, damage = target.wounds, damage.at_least(0, WOUNDS.id)
    target.location = location
    target.wounds = max(0, left - damage.total)
    place, lost = location.replace("-", " "), left - target.wounds
    outcome = "none" if not damage.total else "wounds" if lost else "beyond"
    working = wounds_lost(WOUNDS, damage, lost, who, target)
    table.resolve(WOUNDS, outcome, who, target, *working, lost=lost, location=place)
    if damage.total > left:
        _critical(table, who, target, min(damage.total - left, HIGHEST_VALUE), by_weapon)


def _weapon(who: Character) -> tuple[Term | None, ...]:
    is_unarmed = who.wielded == "unarmed"
    uses_strength, added = (True, -4) if is_unarmed else who.damage
    return (
        WOUNDS.term("SB", percentile.bonus(who.s) if who.sb is None else who.sb, who)
        if uses_strength
        else None,
        (UNARMED if is_unarmed else WOUNDS).term(who.wielded or "weapon", added, who),
    )


def _protection(target: Character, location: str, ignore: Container[str] = ()) -> list[Term]:
    terms = []
    if "toughness" not in ignore:
        terms.append(
            WOUNDS.term(
                "TB", -(percentile.bonus(target.t) if target.tb is None else target.tb), target
            )
        )
    if "armour" not in ignore:
        terms.append(WOUNDS.term("armour", -target.armour[location], target))
    return terms


@stage
def _damage_dice(table: Wfrp, who: Character, to_hit: Sum, helpless: bool) -> Sum:
    if IMPACT.is_on(who):
        best = table.roll(who, DAMAGE, Dice(2, 10), max)
        dice = [QUALITIES.die(DAMAGE, "better of 2d10", best, who)]
    else:
        dice = [WOUNDS.die(DAMAGE, D10, table.roll(who, DAMAGE, D10, sum), who)]
    if helpless:
        dice.append(WOUNDS.die(DAMAGE, "helpless d10", table.roll(who, DAMAGE, D10, sum), who))
    if any(die.value == 10 for die in dice) and table.options.fury == "everyone":
        dice += _fury(table, who, to_hit)
    return Sum("damage", tuple(dice))


def _fury(table: Wfrp, who: Character, to_hit: Sum) -> list[Term]:
    confirmed = passes(table, who, FURY, to_hit.plus(*table.one_offs(who, FURY)))
    table.resolve(ULRIC, "confirmed" if confirmed else "failed", who)
    dice: list[Term] = []
    if confirmed:
        for _ in table.endless():
            with table.scope("Ulric's Fury"):
                dice.append(ULRIC.die(DAMAGE, "fury d10", table.roll(who, DAMAGE, D10, sum), who))
            if dice[-1].value < 10:
                break
    return dice


@stage
def _critical(
    table: Wfrp, who: Character | None, target: Character, excess: int, by_weapon: bool
) -> None:
    value = Sum.of("critical value", CRITICALS.term("beyond the wounds left", excess, target))
    if who:
        value = value.plus(*table.modifiers(sums.CRITICAL, who, target, ["weapon"] * by_weapon))
    else:
        value = value.plus(*table.one_offs(target, CRITICAL))
    value = value.at_most(HIGHEST_VALUE, CRITICALS.id).at_least(1, CRITICALS.id)
    column = value.total - 1
    effect = table.roll(
        who or target, CRITICAL, D100, lambda faces: EFFECTS[(faces[0] - 1) // 10][column]
    )
    target.critical = effect
    place = str(target.location).replace("-", " ")
    is_deadly = effect >= table.options.kills_at
    if is_deadly and not target.fate:
        target.out = True
    outcome = "effect" if not is_deadly else "deadly" if target.fate else "kills"
    table.resolve(CRITICALS, outcome, who, target, value, effect=effect, location=place)
    if outcome == "deadly":
        _spend_fate(table, target)


def _spend_fate(table: Wfrp, fighter: Character) -> None:
    fighter.fate -= 1
    fighter.out = True
    table.resolve(FATE, "spent", fighter)


class Wounds(Health):
    """Damage from no weapon meets toughness and armour, and can be critical. It has no fury."""

    protections = ("armour", "toughness")
    locations = LOCATIONS
    usual_location = "body"
    keys = (CRITICAL,)

    def locate(self, table: Wfrp, roll: int) -> str:
        return percentile.look_up(CHART, roll)

    def hurt(self, table: Wfrp, victim: Character, harm: Harm) -> None:
        damage = harm.amount.plus(*_protection(victim, harm.location, harm.ignore))
        _suffer(table, harm.by, victim, harm.location, damage, by_weapon=False)


def adjust(table: Wfrp, fighter: Character, fields: Sequence[str]) -> None:
    """Apply a deadly critical effect that the referee has set, unless the line also sets `out`."""
    if "critical" not in fields or "out" in fields or fighter.out:
        return
    if fighter.critical < table.options.kills_at:
        table.resolve(CRITICALS)
    elif fighter.fate:
        _spend_fate(table, fighter)
    else:
        fighter.out = True
        table.resolve(CRITICALS, "set", fighter, effect=fighter.critical)
