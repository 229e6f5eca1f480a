"""The fields of a 40k model."""

import re
from typing import NamedTuple

from combat_es.kit import (
    COUNT,
    DICE,
    FIGHTER,
    FLAG,
    NAME,
    NUMBER,
    ArmedFighter,
    Field,
    Kind,
    Labels,
    Number,
    OptionalField,
    PerFighter,
    Table,
)
from combat_es.kit.fields import condition
from combat_es.kit.lists import FighterIds
from combat_es.systems.w40k2.options import W40k2Options


class Save(NamedTuple):
    """An armour save: the total needed, and on how many d6."""

    needed: int
    dice: int


class SaveKind(Kind[Save | None]):
    accepts = "2+ to 6+, a save on two dice such as 3+/2d6, or none"
    suggestions: tuple[str, ...] = ("none", "6+", "5+", "4+", "3+", "2+", "3+/2d6")

    def parse(self, text: str) -> str:
        compact = "".join(text.lower().split())
        if compact in ("none", "no", "-"):
            return "none"
        match = re.fullmatch(r"([0-9]{1,2})\+?(?:(?:/|on)(?:(2)|1?)d6)?", compact)
        if not match or not 2 <= int(match[1]) <= (12 if match[2] else 6):
            raise ValueError(text)
        return f"{int(match[1])}+{'/2d6' if match[2] else ''}"

    def load(self, stored: object) -> Save | None:
        needed, _, two_dice = str(stored).partition("+")
        return None if stored == "none" else Save(int(needed), 2 if two_dice else 1)


class FieldSave(SaveKind):
    accepts = "2+ to 6+, or none"
    suggestions = SaveKind.suggestions[:-1]

    def parse(self, text: str) -> str:
        if "2d6" in (save := super().parse(text)):
            raise ValueError(text)
        return save


class SaveModifier(Number):
    """A save modifier. It is never positive, so its minus sign may be left off."""

    def __init__(self) -> None:
        super().__init__(-12, 12)
        self.accepts = "a whole number from -12 to 0; 2 and -2 mean the same"

    def parse(self, text: str) -> int:
        return -abs(super().parse(text))


class Inches(Number):
    """A distance in inches, with or without the mark: 4 or 4"."""

    def parse(self, text: str) -> int:
        return super().parse(text.strip().rstrip('"”″'))


class ShortAndLong(Kind[tuple[int, int]]):
    """Two numbers, one for short range and one for long."""

    def __init__(self, example: str) -> None:
        self.accepts = f"a number for short range and one for long, such as {example}"

    def parse(self, text: str) -> str:
        short, long = (
            0 if part.strip() == "-" else Inches().parse(part) for part in text.split("/")
        )
        return f"{short}/{long}"

    def load(self, stored: object) -> tuple[int, int]:
        short, long = map(int, str(stored).split("/"))
        return short, long


class Model(ArmedFighter):
    m = Field(Inches(0), "Movement, in inches")
    ws = Field(COUNT, "Weapon Skill", board="column")
    bs = Field(COUNT, "Ballistic Skill")
    s = Field(COUNT, "Strength")
    t = Field(COUNT, "Toughness")
    i = Field(COUNT, "Initiative")
    a = Field(Number(1, 100), "Attacks", default=1)
    w = Field(Number(1), "Wounds, unhurt", default=1)
    ld = Field(COUNT, "Leadership")
    save = Field(SaveKind(), "Armour save", default="none", board="column")
    field = OptionalField(FieldSave(), "A field's save, which nothing modifies")
    blast_save = OptionalField(SaveKind(), "The armour save against a blast, if it differs")
    two_weapons = Field(FLAG, "Has two close combat weapons, or one and a pistol", default=False)
    parries = Field(Number(0, 100), "Parries", default=0)
    encumbered = Field(FLAG, "Carries a heavy weapon or the like", default=False, board="condition")
    squad = OptionalField(
        NAME, "The squad that the model tests and falls back with", board="column"
    )
    weapon_s = OptionalField(
        COUNT, "The weapon's Strength; without it, the model's own", of_weapon=True
    )
    weapon_save = Field(SaveModifier(), "The weapon's save modifier", default=0, of_weapon=True)
    weapon_damage = Field(DICE, "What an unsaved wound from it costs", default=1, of_weapon=True)
    weapon_range = OptionalField(
        ShortAndLong("12/24"), "A gun's short and long range, in inches", of_weapon=True
    )
    weapon_to_hit = OptionalField(
        ShortAndLong("+1/0"), "A gun's modifiers to hit at short and long range", of_weapon=True
    )
    sustained = OptionalField(Number(0, 10), "A gun's sustained fire dice", of_weapon=True)
    qualities = Field(
        Labels("one-handed", "pistol", "always-wounds", "blast", "lance"),
        "The weapon's qualities",
        default="",
        of_weapon=True,
    )

    jams = OptionalField(
        COUNT,
        "Jams that the gun has yet to clear",
        role="passing",
        board="condition",
        of_weapon=True,
    )
    expended = OptionalField(FLAG, "The weapon has had its one use", role="passing", of_weapon=True)
    wounds = Field(COUNT, "Wounds left", role="lasting", board="column", starts_as="w")
    breaking_off = condition("Has broken off this round, and has yet to fall back")
    broken = condition("Is broken")
    awaiting_test = condition("The squad has yet to take this round's break test")
    can_rally = condition("May try to rally this round", default=True)
    score = OptionalField(NUMBER, "Combat score in the last fight", role="passing")
    hits = Field(COUNT, "Hits made in the last fight", default=0, role="passing")
    moved = Field(COUNT, "Inches of the last move", default=0, role="passing")

    fought = Field(FighterIds(), "Opponents so far this round", default="", role="bookkeeping")
    touched = PerFighter(
        COUNT, "The latest round in contact with that model", default=0, role="bookkeeping"
    )
    shot_in = Field(COUNT, "The round of the latest shot", default=0, role="bookkeeping")
    fell_in = Field(COUNT, "The round in which it was killed", default=0, role="bookkeeping")
    charged_in = Field(COUNT, "The round of the latest charge", default=0, role="bookkeeping")
    followed_in = Field(COUNT, "The round of the latest follow-up", default=0, role="bookkeeping")
    followed_into = OptionalField(FIGHTER, "Whom the latest follow-up reached", role="bookkeeping")


W40k = Table[Model, W40k2Options]
