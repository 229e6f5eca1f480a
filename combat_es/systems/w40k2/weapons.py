"""Whether the winner strikes with the model's own strength or with a weapon."""

from operator import gt
from typing import NamedTuple

from combat_es.kit import Expression, Key, Rule, Term
from combat_es.kit.bounds import bounds
from combat_es.systems.w40k2.model import Model, W40k

CHOICE = Rule(
    "own-or-weapon",
    "The winner uses either the model's own Strength, or the weapon's Strength, save modifier "
    "and damage. The choice is only asked for when each is better in some way. If just one is "
    "of use against this opponent, that is the default.",
)
PISTOL = Rule(
    "pistol",
    "The winner may use a pistol instead: a weapon of the model's with pistol in its name, as in "
    "`pistol.weapon-s=4`. Type using=pistol; under book=full it is offered when it is better.",
)
STRENGTH = Rule(
    "strength-against-armour",
    "A model's own Strength takes 1 off a save at S4, and 1 more for each point, up to 6.",
)

USING = Key("using", "what to strike with", choices=("own", "weapon", "pistol"))

ONE_WOUND = Expression((), 1)
CHART_BEGINS_AT = -2


class Blow(NamedTuple):
    """What a winner strikes with. `piercing` is what it adds to the save needed."""

    strength: Term
    piercing: Term
    damage: Expression

    def __str__(self) -> str:
        return f"S {self.strength.value}, save {-self.piercing.value}, damage {self.damage}"

    @property
    def merits(self) -> tuple[int, ...]:
        return self.strength.value, self.piercing.value, *bounds(self.damage)

    def wounds_on(self, table: W40k, opponent: Model) -> int | None:
        """The roll that the chart asks for, or None if nothing wounds."""
        chart = table.options.to_wound
        place = max(0, opponent.t - self.strength.value - CHART_BEGINS_AT)
        return chart[place] if place < len(chart) else None

    def merits_against(self, table: W40k, opponent: Model) -> tuple[int, ...]:
        """The merits that make a difference against this opponent's Toughness, save and wounds."""
        if (least := self.wounds_on(table, opponent)) is None:
            return 0, 0, 0, 0
        save = opponent.save
        piercing = min(self.piercing.value, 6 * save.dice + 1 - save.needed) if save else 0
        damage = (max(0, min(each, opponent.wounds)) for each in bounds(self.damage))
        return 7 - least, piercing, *damage


def choose_blow(table: W40k, model: Model, opponent: Model) -> Blow:
    blows = {"own": _own(model), "weapon": _weapon(model)}
    if (pistol := _pistol(model)) and table.asks(model, USING):
        blows["pistol"] = pistol
        if table.is_answered(model, USING):
            return blows[table.choose(model, USING, list(blows), PISTOL)]
    choices, default = _worth_using({name: blow.merits for name, blow in blows.items()}), None
    if len(choices) > 1:
        here = _worth_using({name: blows[name].merits_against(table, opponent) for name in choices})
        default = here[0] if len(here) == 1 else None
        described = {name: str(blow) for name, blow in blows.items()}
        table.resolve(
            PISTOL if "pistol" in blows else CHOICE, "offered", model, opponent, **described
        )
    return blows[table.choose(model, USING, choices, CHOICE, default)]


def _worth_using(merits: dict[str, tuple[int, ...]]) -> list[str]:
    """The blows that no other beats or equals in every way. Of equal ones, the first is kept."""
    first_with = {each: name for name, each in reversed(merits.items())}
    return [
        name
        for name, own in merits.items()
        if first_with[own] == name
        and all(other == own or any(map(gt, own, other)) for other in merits.values())
    ]


def _pistol(model: Model) -> Blow | None:
    pistols = [name for name in (model.wielded, *model.weapons) if "pistol" in name]
    if not pistols:
        return None
    with model.wielding(pistols[0]):
        return _weapon(model)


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
