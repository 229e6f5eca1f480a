"""The fields of a WFRP fighter."""

from combat_es.kit import (
    COUNT,
    FIGHTER,
    FLAG,
    NAME,
    TEXT,
    ByLocation,
    Field,
    Labels,
    Number,
    OneOf,
    OptionalField,
    Table,
    percentile,
)
from combat_es.kit.turns import Combatant
from combat_es.model.rulebook import Role
from combat_es.systems.wfrp2 import qualities, talents
from combat_es.systems.wfrp2.afflictions import Afflictions
from combat_es.systems.wfrp2.conditions import Conditions
from combat_es.systems.wfrp2.kinds import Damage, OffHand, Time
from combat_es.systems.wfrp2.options import WfrpOptions

LOCATIONS = ("head", "right-arm", "left-arm", "body", "right-leg", "left-leg")
INJURIES = ("1", "2", "3", "4", "5")


QUALITIES = Labels(
    *qualities.NAMES, aliases={"best": "best-craftsmanship", "poor": "poor-craftsmanship"}
)
SKILLS = Labels("dodge-blow", "heal", "channelling")
TALENTS = Labels(*talents.NAMES)


def _weapon_flag(summary: str, role: Role) -> OptionalField[bool]:
    return OptionalField(FLAG, summary, role=role, board="condition", of_weapon=True)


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


class Character(Afflictions, Conditions, Profile):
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

    treated = OptionalField(FLAG, "Has had this fight's one use of Heal", role="passing")

    unloaded = _weapon_flag("The weapon must be reloaded", "passing")
    jammed = _weapon_flag("The weapon is jammed, until it is repaired", "lasting")
    destroyed = _weapon_flag("The weapon has blown up", "lasting")
    fired = OptionalField(COUNT, "Shots gone from a load", role="passing", of_weapon=True)
    loading = OptionalField(
        COUNT, "Half actions spent on a reload", role="passing", board="condition", of_weapon=True
    )

    fears = OptionalField(FIGHTER, "Who left the fighter afraid or unsettled", role="bookkeeping")
    injuries = _tally("The number of the latest injury")
    engaged_in = _tally("The round of the first blow with a tiring weapon")
    drew_in = _tally("The round of the latest quick draw")
    cast_in = _tally("The round of the latest spell")
    parried_in = _tally("The round of the latest parry")
    dodged_in = _tally("The round of the latest dodge")
    bought_halves = _tally("Half actions bought for the coming turn")

    always_at_hand = ("unarmed",)

    @property
    def strength_bonus(self) -> int:
        return percentile.bonus(self.s) if self.sb is None else self.sb

    @property
    def toughness_bonus(self) -> int:
        return percentile.bonus(self.t) if self.tb is None else self.tb


Wfrp = Table[Character, WfrpOptions]
