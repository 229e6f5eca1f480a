"""What a hit does: location, damage, injury levels, shock and consciousness."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from combat_es.kit import D100, Expression, Harm, Health, Key, Rule, Sum, Term, percentile, stage
from combat_es.kit.bounds import bounds
from combat_es.systems.inquisitor import sums
from combat_es.systems.inquisitor.checks import derived, half, passes, to_pass
from combat_es.systems.inquisitor.fighter import LEVELS, Character, Inquisitor
from combat_es.systems.inquisitor.knockback import KNOCKBACK, knock_back, knocks_back
from combat_es.systems.inquisitor.locations import LOCATIONS
from combat_es.systems.inquisitor.modifiers import UNARMED
from combat_es.systems.inquisitor.stances import SOFT, stance_of

WHERE = Rule(
    "location",
    "A d100 plus 15 says where a hit lands: to 15 the right leg, 30 left leg, 35 groin, "
    "50 right arm, 65 left arm, 80 abdomen, 95 chest, and above that the head. "
    "The bands are confirmed; the 15 is not, and one source puts left before right.",
    "unchecked",
)
HARM = Rule(
    "damage",
    "Damage is the weapon's dice, plus 1 for each full 10 of Strength above 50, less the armour "
    "there. What is left adds to the injury total.",
    "unchecked",
    hits=("injures", "turned", "harmless"),
    hurts=("injures",),
)
CRITICAL = Rule(
    "critical",
    "Rolling no more than a tenth of the number needed to hit makes the damage dice count twice.",
    "unchecked",
)
DOUBLING = Rule(
    "critical-damage",
    "A critical doubles the weapon's whole damage, its flat bonus included, but not the strength "
    "bonus. The tenth is rounded first, so 6 is critical against 55.",
    "reading",
)
PUNTED = Rule("punt-damage", "A punt's damage is halved before armour is taken off.", "reading")
BASE_INJURY = Rule("base-injury-value", "The base injury value is a tenth of Toughness.", "base")
INJURY_LEVELS = Rule(
    "injury-levels",
    "Damage divided by the base injury value, rounded up, is the levels added where it lands: "
    "light, heavy, serious, acute, crippled. The referee applies what a level does.",
    "unchecked",
)
SYSTEM_SHOCK = Rule(
    "system-shock",
    "One hit that does a fifth of Toughness or more calls for a Toughness test. "
    "Failure puts the fighter out.",
    "base",
)
CONSCIOUSNESS = Rule(
    "consciousness", "An injury total above half of Toughness puts the fighter out.", "base"
)

LOCATION = Key("location", "the hit location", sides=100)
DAMAGE = Key("damage", "damage")
SHOCK = Key("shock", "system shock", sides=100)


class Blow(NamedTuple):
    """A hit, before its location and damage are rolled. `kind` is attack, punt or shot."""

    attacker: Character
    victim: Character
    kind: str
    dice: Expression
    added: tuple[Term | None, ...]
    is_doubled: bool
    may_push: bool

    def damage(self, dice: Sequence[Term]) -> Sum:
        rolled = Sum("damage", tuple(dice))
        if self.is_doubled:
            once = rolled.total
            rolled = rolled.plus(DOUBLING.term("critical", once, self.attacker, f"doubles {once}"))
        return rolled.plus(*self.added)


def injure(
    table: Inquisitor, attacker: Character, victim: Character, kind: str, is_critical: bool
) -> None:
    """Apply a hit. `kind` is attack, punt or shot."""
    is_doubled, is_shot = is_critical and table.options.criticals, kind == "shot"
    table.resolve(CRITICAL, "struck" if is_doubled else "", attacker, victim)
    dice = attacker.damage if attacker.armed else attacker.unarmed_damage
    added = (
        *(() if is_shot else _strength_bonus(table, attacker, victim)),
        *table.modifiers(sums.DAMAGE, attacker, victim, (kind,)),
    )
    may_push = not is_shot or table.asks(attacker, KNOCKBACK)
    blow = Blow(attacker, victim, kind, dice, added, is_doubled, may_push)

    # A die is asked for only if the best that the weapon can do would make it matter.
    best = blow.damage([HARM.term("highest roll", bounds(dice)[1])])
    most = _halved(table, best, attacker).total if kind == "punt" else best.total
    weak_spots = tuple(each for each in LOCATIONS if most > victim.armour[each])
    _land(table, blow, weak_spots, best.total)


@stage
def _land(table: Inquisitor, blow: Blow, weak_spots: tuple[str, ...], best: int) -> None:
    attacker, victim, kind = blow.attacker, blow.victim, blow.kind
    location = _locate(table, attacker, victim, kind == "shot") if weak_spots else None
    if location in weak_spots:
        _deal(table, blow, location)
    elif blow.may_push and knocks_back(table, victim, best, kind == "punt"):
        _deal(table, blow, None)
    else:
        victim.knockback = 0
        table.resolve(HARM, "harmless", attacker, victim)


@stage
def _deal(table: Inquisitor, blow: Blow, location: str | None) -> None:
    """Roll the damage and apply it. With no `location`, it can only knock back."""
    attacker, victim, is_punt = blow.attacker, blow.victim, blow.kind == "punt"
    rule = HARM if attacker.armed else UNARMED
    damage = blow.damage(table.total(attacker, DAMAGE, blow.dice, rule))
    if location is None:
        table.resolve(HARM, "turned", attacker, victim, damage)
    else:
        dealt = _halved(table, damage, attacker) if is_punt else damage
        _wound(table, attacker, victim, location, dealt.plus(_armour(victim, location)))
    knock_back(table, attacker, victim, damage.total if blow.may_push else 0, is_punt)


def _strength_bonus(
    table: Inquisitor, attacker: Character, victim: Character
) -> tuple[Term | None, ...]:
    above = table.options.strength_above
    bonus = max(0, attacker.s - above) // 10
    is_soft = stance_of(victim, attacker) == "soft"
    return (
        HARM.term("strength", bonus, attacker, f"the full tens in {attacker.s} above {above}"),
        SOFT.when(is_soft, "soft stance", -bonus, attacker),
    )


def _halved(table: Inquisitor, damage: Sum, attacker: Character) -> Sum:
    whole = max(damage.total, 0)
    left = half(table, whole)
    return damage.plus(PUNTED.term("punt", left.value - whole, attacker, f"leaves {left.note}"))


def _locate(table: Inquisitor, attacker: Character, victim: Character, is_shot: bool) -> str:
    bonus = 0 if is_shot else table.options.location_bonus
    chart = tuple(zip(table.options.location_chart, LOCATIONS, strict=True))
    location = table.roll(
        attacker, LOCATION, D100, lambda faces: percentile.look_up(chart, faces[0] + bonus)
    )
    added = [Sum.of("added to the roll", WHERE.term("location-bonus", bonus))] if bonus else []
    table.resolve(WHERE, "found", attacker, victim, *added, location=location.replace("-", " "))
    return location


def _armour(victim: Character, location: str) -> Term:
    return HARM.term("armour", -victim.armour[location], victim)


def _wound(
    table: Inquisitor, attacker: Character | None, victim: Character, location: str, dealt: Sum
) -> None:
    """Apply the damage that armour has left."""
    damage, place = dealt.at_least(0, HARM.id), location.replace("-", " ")
    if not damage.total:
        table.resolve(HARM, "turned", attacker, victim, damage)
        return
    victim.injury += damage.total
    table.resolve(HARM, "injures", attacker, victim, damage, damage=damage.total, location=place)
    _add_levels(table, victim, location, damage.total)
    if not passes_out(table, victim):
        _system_shock(table, victim, damage.total)


def _add_levels(table: Inquisitor, victim: Character, location: str, damage: int) -> None:
    value = derived("base injury value", BASE_INJURY, victim, "T", victim.t, 10)
    value = value.at_least(1, INJURY_LEVELS.id)
    added = ceil(damage / value.total)
    was = LEVELS.index(victim.levels[location])
    victim.levels[location] = level = LEVELS[min(was + added, len(LEVELS) - 1)]
    place = location.replace("-", " ")
    table.resolve(
        INJURY_LEVELS, "raised", victim, None, value, levels=added, level=level, location=place
    )


def passes_out(table: Inquisitor, victim: Character) -> bool:
    consciousness = derived("consciousness", CONSCIOUSNESS, victim, "T", victim.t, 2)
    if victim.injury <= consciousness.total:
        return False
    victim.out = True
    table.resolve(CONSCIOUSNESS, "lost", victim, None, consciousness)
    return True


def _system_shock(table: Inquisitor, victim: Character, damage: int) -> None:
    value = derived("system shock value", SYSTEM_SHOCK, victim, "T", victim.t, 5)
    if damage >= value.total:
        _test_for_shock(table, victim, value)


@stage
def _test_for_shock(table: Inquisitor, victim: Character, value: Sum) -> None:
    toughness = SYSTEM_SHOCK.term("T", victim.t, victim)
    needed = to_pass(table, victim, SHOCK, "to stay in the fight", toughness)
    victim.out = not passes(table, victim, SHOCK, needed)
    table.resolve(SYSTEM_SHOCK, "out" if victim.out else "withstood", victim, None, value)


class Injury(Health):
    """Damage from no weapon meets armour, and can cause shock. It has no knockback.

    Healing lowers the injury total, and leaves the levels to the referee.
    """

    protections = ("armour",)
    locations = LOCATIONS
    usual_location = "chest"
    keys = (SHOCK,)

    def locate(self, table: Inquisitor, roll: int) -> str:
        """The bonus to the roll is for close combat, and is not added."""
        chart = tuple(zip(table.options.location_chart, LOCATIONS, strict=True))
        return percentile.look_up(chart, roll)

    def hurt(self, table: Inquisitor, victim: Character, harm: Harm) -> None:
        armour = None if "armour" in harm.ignore else _armour(victim, harm.location)
        _wound(table, harm.by, victim, harm.location, harm.amount.plus(armour))
