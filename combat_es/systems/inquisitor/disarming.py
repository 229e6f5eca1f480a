"""What a disarm does once it has got through."""

from typing import NamedTuple

from combat_es.kit import D100, Key, Rule, Sum
from combat_es.kit.dice import Stepped
from combat_es.systems.inquisitor.checks import target_of
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.modifiers import UNARMED
from combat_es.systems.inquisitor.stances import lose_stance

GRIP = Rule(
    "grip",
    "After a disarm the defender tests Strength, less the margin of the hit, or drops the weapon. "
    "If the roll to hit was lower than the strength roll, the attacker has it instead.",
    hits=("held", "dropped", "taken"),
)

STRENGTH = Key("strength", "the Strength test to keep a weapon", sides=100)


class Grip(NamedTuple):
    """How the Strength test went."""

    held: bool
    hit_was_lower: bool


def try_grip(
    table: Inquisitor, attacker: Character, defender: Character, margin: int, hit_roll: int
) -> Grip:
    needed = Sum.of(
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
