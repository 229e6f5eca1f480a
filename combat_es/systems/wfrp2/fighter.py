"""The fields of a WFRP fighter."""

import re

from combat_es.kit import (
    COUNT,
    FIGHTER,
    FLAG,
    ByLocation,
    Field,
    Kind,
    Labels,
    Number,
    OneOf,
    OptionalField,
    Table,
    Value,
)
from combat_es.kit.turns import Combatant
from combat_es.spelling import folded
from combat_es.systems.wfrp2.conditions import Conditions
from combat_es.systems.wfrp2.options import WfrpOptions

LOCATIONS = ("head", "right-arm", "left-arm", "body", "right-leg", "left-leg")
QUALITIES = ("impact", "fast", "slow", "armour-piercing", "defensive", "precise")


class Damage(Kind[tuple[bool, int]]):
    """A weapon's damage. It loads as (whether the Strength Bonus counts, the number added)."""

    accepts = "sb, sb-3, sb+1 or a flat number"

    def parse(self, text: str) -> Value:
        compact = text.lower().replace(" ", "").replace("−", "-")
        if not re.fullmatch(r"sb([+-][0-9]{1,4})?|[+-]?[0-9]{1,4}", compact):
            raise ValueError(text)
        return compact if compact.startswith("sb") else int(compact)

    def load(self, stored: Value) -> tuple[bool, int]:
        text = str(stored)
        return text.startswith("sb"), int(text.removeprefix("sb") or 0)


class OffHand(OneOf):
    """What the off hand holds. A weapon or a shield may be given by its name."""

    WEAPONS = ("dagger", "knife", "main-gauche", "buckler", "sword-breaker", "sword", "hand-weapon")

    def __init__(self) -> None:
        super().__init__("none", "weapon", "shield")

    def parse(self, text: str) -> str:
        return "weapon" if folded(text).replace(" ", "-") in self.WEAPONS else super().parse(text)


def _bought(summary: str) -> Field[int]:
    return Field(COUNT, summary, default=0, role="passing", board="condition")


def _tally(summary: str) -> Field[int]:
    return Field(COUNT, summary, default=0, role="bookkeeping")


class Profile(Combatant):
    ws = Field(COUNT, "Weapon Skill")
    bs = Field(COUNT, "Ballistic Skill")
    s = Field(COUNT, "Strength")
    t = Field(COUNT, "Toughness")
    int = Field(COUNT, "Intelligence")
    wp = Field(COUNT, "Will Power")
    fel = Field(COUNT, "Fellowship")
    sb = OptionalField(COUNT, "Strength Bonus, if it is not the tens of s")
    tb = OptionalField(COUNT, "Toughness Bonus, if it is not the tens of t")
    mag = OptionalField(COUNT, "Magic")
    ip = OptionalField(COUNT, "Insanity Points", role="lasting")
    a = Field(Number(1, 100), "Attacks", default=1)
    m = Field(COUNT, "Movement", default=4)
    w = Field(COUNT, "Wounds, unhurt")
    mount_m = OptionalField(COUNT, "Movement of the mount, while riding")
    fortune = Field(COUNT, "Fortune Points", default=0, role="lasting", board="condition")
    fate = Field(COUNT, "Fate Points", default=0, role="lasting", board="condition")
    armour = ByLocation(COUNT, "Armour Points", LOCATIONS, default=0)
    damage = Field(Damage(), "Weapon damage", default="sb", of_weapon=True)
    qualities = Field(Labels(*QUALITIES), "Weapon qualities", default="", of_weapon=True)
    offhand = Field(OffHand(), "What the off hand holds", default="none")
    skills = Field(Labels("dodge-blow"), "Skills", default="")
    talents = OptionalField(Labels("strike-mighty-blow"), "Talents")

    wounds = Field(COUNT, "Wounds left", role="lasting", board="column", starts_as="w")
    critical = Field(
        Number(0, 10),
        "Number of the last critical effect",
        default=0,
        role="lasting",
        board="condition",
    )
    location = OptionalField(OneOf(*LOCATIONS), "Where the last hit landed", role="passing")
    moved = Field(COUNT, "Yards of the last move", default=0, role="passing")


class Character(Conditions, Profile):
    feinted = OptionalField(
        FIGHTER,
        "Who is open to a standard attack, after a feint",
        role="passing",
        board="condition",
    )
    succeeded = OptionalField(
        FLAG, "Whether the last feint, manoeuvre or test came off", role="passing"
    )
    bought_parries = _bought("Parries bought with fortune, and not yet used")
    bought_dodges = _bought("Dodges bought with fortune, and not yet used")

    parried_in = _tally("The round of the latest parry")
    dodged_in = _tally("The round of the latest dodge")
    bought_halves = _tally("Half actions bought for the coming turn")

    always_at_hand = ("unarmed",)


Wfrp = Table[Character, WfrpOptions]
