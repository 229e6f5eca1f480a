"""A WFRP fighter's characteristics, equipment and wounds."""

from combat_es.kit import (
    COUNT,
    FLAG,
    NAME,
    TEXT,
    ByLocation,
    Field,
    Labels,
    Number,
    OneOf,
    OptionalField,
)
from combat_es.kit.fighter import ArmedFighter
from combat_es.kit.turns import Combatant
from combat_es.systems.wfrp2 import qualities, talents
from combat_es.systems.wfrp2.kinds import Damage, OffHand, Time

LOCATIONS = ("head", "right-arm", "left-arm", "body", "right-leg", "left-leg")
INJURIES = ("1", "2", "3", "4", "5")


QUALITIES = Labels(
    *qualities.NAMES, aliases={"best": "best-craftsmanship", "poor": "poor-craftsmanship"}
)
SKILLS = Labels("dodge-blow", "heal", "channelling")
TALENTS = Labels(*talents.NAMES)


class FirstCharacteristics(ArmedFighter):
    """They are declared ahead of the kit's Agility, so that a sheet reads as a stat block does."""

    ws = Field(COUNT, "Weapon Skill")
    bs = Field(COUNT, "Ballistic Skill")
    s = Field(COUNT, "Strength")
    t = Field(COUNT, "Toughness")


class Profile(Combatant, FirstCharacteristics):
    int = Field(COUNT, "Intelligence")
    wp = Field(COUNT, "Will Power")
    fel = Field(COUNT, "Fellowship")
    a = Field(Number(1, 100), "Attacks", default=1)
    w = Field(COUNT, "Wounds, unhurt")
    sb = OptionalField(COUNT, "Strength Bonus, if it is not the tens of s")
    tb = OptionalField(COUNT, "Toughness Bonus, if it is not the tens of t")
    m = Field(COUNT, "Movement", default=4)
    mag = OptionalField(COUNT, "Magic")
    ip = OptionalField(COUNT, "Insanity Points", role="lasting")
    mount_m = OptionalField(COUNT, "Movement of the mount, while riding")
    fortune = Field(COUNT, "Fortune Points", default=0, role="lasting", board="condition")
    fate = Field(COUNT, "Fate Points", default=0, role="lasting", board="condition")
    armour = ByLocation(COUNT, "Armour Points", LOCATIONS, default=0)
    damage = Field(Damage(), "Weapon damage", default="sb", of_weapon=True)
    qualities = Field(QUALITIES, "Weapon qualities", default="", of_weapon=True)
    two_handed = OptionalField(FLAG, "The weapon needs both arms", of_weapon=True)
    range = OptionalField(TEXT, "Short and long range in yards, for the referee", of_weapon=True)
    reload = OptionalField(
        Time(), "Time to reload; without it, loading is not tracked", of_weapon=True
    )
    shots = OptionalField(Number(1), "Shots in a full load, if more than one", of_weapon=True)
    offhand = Field(OffHand(), "What the off hand holds", default="none")
    skills = Field(SKILLS, "Skills", default="")
    talents = Field(TALENTS, "Talents", default="")
    spells = OptionalField(TEXT, "Spells known, such as `fire ball, doze (6)`")
    race = OptionalField(NAME, "Race, such as dwarf or goblin")
    left_handed = OptionalField(FLAG, "The weapon arm is the left")

    wounds = Field(COUNT, "Wounds left", role="lasting", board="column", starts_as="w")
    critical = Field(
        Number(0, 10),
        "Number of the last critical effect",
        default=0,
        role="lasting",
        board="condition",
    )
    injury = ByLocation(
        TEXT,
        "Each critical taken, as its place and effect; the last holds any further ones",
        INJURIES,
        role="lasting",
    )
    location = OptionalField(OneOf(*LOCATIONS), "Where the last hit landed", role="passing")
    moved = Field(COUNT, "Yards of the last move", default=0, role="passing")
