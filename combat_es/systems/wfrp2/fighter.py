"""The fields of a WFRP fighter."""

import re

from combat_es.kit import (
    COUNT,
    FIGHTER,
    FLAG,
    ByLocation,
    Field,
    Kind,
    Number,
    OneOf,
    OptionalField,
    SomeOf,
    Table,
    Value,
)
from combat_es.kit.turns import Combatant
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


def _bought(summary: str) -> Field[int]:
    return Field(COUNT, summary, default=0, role="passing", board="condition")


def _tally(summary: str) -> Field[int]:
    return Field(COUNT, summary, default=0, role="bookkeeping")


class Profile(Combatant):
    ws = Field(COUNT, "Weapon Skill")
    bs = Field(COUNT, "Ballistic Skill")
    s = Field(COUNT, "Strength")
    t = Field(COUNT, "Toughness")
    a = Field(Number(1, 100), "Attacks", default=1)
    m = Field(COUNT, "Movement", default=4)
    w = Field(COUNT, "Wounds, unhurt")
    mount_m = OptionalField(COUNT, "Movement of the mount, while riding")
    fortune = Field(COUNT, "Fortune Points", default=0, role="lasting", board="condition")
    fate = Field(COUNT, "Fate Points", default=0, role="lasting", board="condition")
    armour = ByLocation(COUNT, "Armour Points", LOCATIONS, default=0)
    damage = Field(Damage(), "Weapon damage", default="sb", of_weapon=True)
    qualities = Field(SomeOf(*QUALITIES), "Weapon qualities", default="", of_weapon=True)
    offhand = Field(OneOf("none", "weapon", "shield"), "What the off hand holds", default="none")
    skills = Field(SomeOf("dodge-blow"), "Skills", default="")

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
