"""What a disarm does once it has got through."""

from itertools import chain, count
from typing import NamedTuple

from combat_es.kit import D100, Key, Rule
from combat_es.kit.dice import Stepped
from combat_es.systems.inquisitor.checks import target_of, to_pass
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.modifiers import UNARMED
from combat_es.systems.inquisitor.stances import lose_stance

GRIP = Rule(
    "grip",
    "After a disarm the defender tests Strength, less the margin of the hit, or drops the weapon. "
    "If the roll to hit was lower than the strength roll, the attacker has it instead.",
    hits=("held", "dropped", "taken"),
    strikes="who",
)
SPOILS = Rule(
    "taken-weapon",
    "A weapon that is taken becomes one of the taker's named weapons, with its fields. "
    "A taker who was unarmed has it in hand.",
    "reading",
)

STRENGTH = Key("strength", "keeping hold of the weapon", sides=100)


class Grip(NamedTuple):
    """How the Strength test went."""

    held: bool
    hit_was_lower: bool


def try_grip(
    table: Inquisitor, attacker: Character, defender: Character, margin: int, hit_roll: int
) -> Grip:
    needed = to_pass(
        table,
        defender,
        STRENGTH,
        "to hold on",
        GRIP.term("S", defender.s, defender),
        GRIP.term("margin", -margin, attacker, f"the hit passed by {margin}"),
    )
    target = target_of(table, needed)
    holds = target.judge()
    grip = Stepped(lambda roll: Grip(holds(roll), hit_roll < roll), (*target.edges, hit_roll))
    return table.last_roll(defender, STRENGTH, D100, grip, target)


def wrench(table: Inquisitor, attacker: Character, defender: Character, grip: Grip) -> None:
    held, hit_was_lower = grip
    is_taken = hit_was_lower and (not held or table.options.disarm_take == "always")
    if held and not is_taken:
        table.resolve(GRIP, "held", defender, attacker)
        return
    defender.armed = False
    defender.weapon_taken_by = attacker.id if is_taken else None
    table.resolve(GRIP, "taken" if is_taken else "dropped", defender, attacker)
    lose_stance(table, defender, UNARMED)
    if is_taken:
        _hand_over(table, defender, attacker)


def _hand_over(table: Inquisitor, loser: Character, taker: Character) -> None:
    name = _free_name(taker, loser.wielded)
    for field in Character.declared():
        if field.entry.of_weapon:
            value = field.require(loser, loser.stored_name(field))
            field.write(taker, f"{name}.{field.name}", value)
    outcome = "kept" if taker.armed else "wielded"
    if not taker.armed:
        taker.weapon, taker.armed, taker.weapon_taken_by = name, True, None
    table.resolve(SPOILS, outcome, taker, loser, weapon=name)


def _free_name(taker: Character, weapon: str) -> str:
    """The weapon's own name, unless it has none or the taker has another so called."""
    marked = f"taken-{weapon or 'weapon'}"
    names = chain((weapon, marked), (f"{marked}-{number}" for number in count(2)))
    return next(name for name in names if name and name not in taker.weapons)
