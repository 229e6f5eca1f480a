"""Whether the winner strikes with the model's own strength or with a weapon."""

from typing import NamedTuple

from combat_es.kit import Expression, Key, Rule, Term
from combat_es.kit.bounds import bounds
from combat_es.systems.w40k2.model import Model, W40k

CHOICE = Rule(
    "own-or-weapon",
    "The winner uses either the model's own Strength, or the weapon's Strength, save modifier "
    "and damage. The choice is only asked for when each is better in some way.",
)
STRENGTH = Rule(
    "strength-against-armour",
    "A model's own Strength takes 1 off a save at S4, and 1 more for each point, up to 6.",
)

USING = Key("using", "what the winner strikes with", choices=("own", "weapon"))

ONE_WOUND = Expression((), 1)


class Blow(NamedTuple):
    """`piercing` is the save modifier, as what it adds to the roll needed."""

    strength: Term
    piercing: Term
    damage: Expression

    def beats_in_some_way(self, other: "Blow") -> bool:
        return any(mine > theirs for mine, theirs in zip(self.merits, other.merits, strict=True))

    @property
    def merits(self) -> tuple[int, ...]:
        return self.strength.value, self.piercing.value, *bounds(self.damage)


def choose_blow(table: W40k, model: Model) -> Blow:
    blows = {"own": _own(model), "weapon": _weapon(model)}
    own, weapon = blows.values()
    if not weapon.beats_in_some_way(own):
        choices = ["own"]
    else:
        choices = ["own", "weapon"] if own.beats_in_some_way(weapon) else ["weapon"]
    return blows[table.choose(model, USING, choices, CHOICE)]


def _own(model: Model) -> Blow:
    modifier = max(0, min(model.s - 3, 6))
    return Blow(
        CHOICE.term("S", model.s, model),
        STRENGTH.term("S modifier", modifier, model, f"S {model.s} - 3, at most 6"),
        ONE_WOUND,
    )


def _weapon(model: Model) -> Blow:
    name = model.wielded or "weapon"
    strength = model.s if model.weapon_s is None else model.weapon_s
    return Blow(
        CHOICE.term(f"{name} S", strength, model),
        CHOICE.term(f"{name} modifier", -model.weapon_save, model),
        model.weapon_damage,
    )
