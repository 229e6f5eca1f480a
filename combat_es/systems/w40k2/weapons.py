"""Whether the winner strikes with the model's own strength or with a weapon."""

from contextlib import nullcontext
from operator import gt
from typing import NamedTuple

from combat_es import limits
from combat_es.errors import listed
from combat_es.kit import Expression, Key, Rule, Term
from combat_es.kit.bounds import bounds
from combat_es.systems.w40k2.model import Model, Save, W40k
from combat_es.systems.w40k2.qualities import ALWAYS_WOUNDS, BLAST, IS_PISTOL

CHOICE = Rule(
    "own-or-weapon",
    "The winner uses either the model's own Strength, or the weapon's Strength, save modifier "
    "and damage. The choice is only asked for when each is better in some way. If just one is "
    "of use against this opponent, that is the default.",
)
STRENGTH = Rule(
    "strength-against-armour",
    "A model's own Strength takes 1 off a save at S4, and 1 more for each point, up to 6.",
)

USING = Key("using", "what to strike with", choices=("own", "weapon", "pistol"), names_weapon=True)

ONE_WOUND = Expression((), 1)
CHART_BEGINS_AT = -2


class Blow(NamedTuple):
    """What a winner strikes with. `piercing` is what it adds to the save needed.

    The hits of one that `is_volley` came from several models, so no one of them has the credit.
    """

    strength: Term
    piercing: Term
    damage: Expression
    always_wounds: bool = False
    is_blast: bool = False
    is_volley: bool = False

    def __str__(self) -> str:
        strength = "always wounds" if self.always_wounds else f"S {self.strength.value}"
        return f"{strength}, save {-self.piercing.value}, damage {self.damage}"

    @property
    def merits(self) -> tuple[int, ...]:
        strength = limits.NUMBER if self.always_wounds else self.strength.value
        return strength, self.piercing.value, *bounds(self.damage)

    def save_of(self, opponent: Model) -> Save | None:
        return (self.is_blast and opponent.blast_save) or opponent.save

    def wounds_on(self, table: W40k, opponent: Model) -> int | None:
        """The roll that the chart asks for, or None if nothing wounds."""
        if self.always_wounds:
            return 1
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
    usual, others = {"own": _own(model)}, _close_combat_weapons(model)
    usual["weapon"] = others.pop("weapon", usual["own"])
    # The offer is on the record, so it must be the same before and after it is answered.
    blows = usual | others if table.options.book == "full" else usual
    choices, default = _worth_using({name: blow.merits for name, blow in blows.items()}), None
    if len(choices) > 1:
        here = _worth_using({name: blows[name].merits_against(table, opponent) for name in choices})
        default = here[0] if len(here) == 1 else None
        described = {name: str(blow) for name, blow in blows.items()}
        if len(blows) == 2:
            table.resolve(CHOICE, "offered", model, opponent, **described)
        else:
            weapons = listed(f"{name} ({described[name]})" for name in choices)
            table.resolve(IS_PISTOL.rule, "offered", model, opponent, weapons=weapons)
    if others and table.is_answered(model, USING):
        return _typed_blow(table, model, usual, others)
    return blows[table.choose(model, USING, choices, CHOICE, default)]


def _typed_blow(table: W40k, model: Model, usual: dict[str, Blow], others: dict[str, Blow]) -> Blow:
    """The blow that using= names. Of own and weapon, one that is no better in any way gives way."""
    choice = table.choose(model, USING, [*usual, *others], IS_PISTOL.rule)
    worth = _worth_using({name: blow.merits for name, blow in usual.items()})
    if choice in others:
        return others[choice]
    if choice in worth or "pistol" in others:
        return usual[choice]
    if usual["own"].merits != usual["weapon"].merits:
        table.warn(
            CHOICE, f"using={choice} has no effect: {worth[0]} is no worse in any way.", model
        )
    return usual[worth[0]]


def _close_combat_weapons(model: Model) -> dict[str, Blow]:
    """Blows by the words of using=: `weapon` for the first that serves, `pistol`, and names."""
    blows: dict[str, Blow] = {}
    in_use = model.wielded
    for name in dict.fromkeys((in_use, *model.weapons)):
        with nullcontext() if name == in_use else model.wielding(name):
            is_pistol = "pistol" in name or IS_PISTOL.is_on(model)
            if (is_pistol or model.weapon_range is None) and not model.expended:
                blow = weapon_blow(model)
                for word in ("weapon", "pistol" * is_pistol, name.replace(" ", "-")):
                    if word and word != "own":
                        blows.setdefault(word, blow)
    return blows


def gun_of(model: Model) -> str:
    """The first of the model's weapons that has a range or is a pistol; else the one in hand."""
    for name in model.weapons:
        with model.wielding(name):
            if model.weapon_range or IS_PISTOL.is_on(model):
                return name
    return model.wielded


def _worth_using(merits: dict[str, tuple[int, ...]]) -> list[str]:
    """The blows that no other beats or equals in every way. Of equal ones, the first is kept."""
    first_with = {each: name for name, each in reversed(merits.items())}
    return [
        name
        for name, own in merits.items()
        if first_with[own] == name
        and all(other == own or any(map(gt, own, other)) for other in merits.values())
    ]


def _own(model: Model) -> Blow:
    modifier = max(0, min(model.s - 3, 6))
    return Blow(
        CHOICE.term("S", model.s, model),
        STRENGTH.term("S modifier", modifier, model, f"S {model.s} - 3, at most 6"),
        ONE_WOUND,
    )


def weapon_blow(model: Model) -> Blow:
    name = model.wielded or "weapon"
    strength = model.s if model.weapon_s is None else model.weapon_s
    return Blow(
        CHOICE.term(f"{name} S", strength, model),
        CHOICE.term(f"{name} modifier", -model.weapon_save, model),
        model.weapon_damage,
        ALWAYS_WOUNDS.is_on(model),
        BLAST.is_on(model),
    )
