"""What a fighter is in the 40K roleplaying games."""

from typing import Any

from combat_es.kit import (
    COUNT,
    FLAG,
    NAME,
    ByLocation,
    Field,
    Number,
    OneOf,
    OptionalField,
    PerFighter,
    Table,
)
from combat_es.kit.fields import BaseField, condition
from combat_es.kit.labels import Labels
from combat_es.kit.lists import FighterIds
from combat_es.spelling import folded
from combat_es.systems.w40k_rpg.conditions import Conditions
from combat_es.systems.w40k_rpg.kinds import Damage, DamageType, Metres, RateOfFire, ReloadTime
from combat_es.systems.w40k_rpg.options import RpgOptions

UNARMED = "unarmed"
LOCATIONS = ("head", "right-arm", "left-arm", "body", "right-leg", "left-leg")

NEAR = ("engaged", "point-blank", "close", "nearby")
"""The ranges within one place, nearest first."""
FAR = ("far", "long", "extreme")
"""The ranges between places, nearest first."""

QUALITIES = Labels(
    *("accurate", "balanced", "defensive", "flame", "flexible", "inaccurate", "lance", "melta"),
    *("overheats", "power-field", "razor-sharp", "recharge", "reliable", "scatter", "shocking"),
    *("spray", "storm", "tearing", "twin-linked", "unbalanced", "unreliable", "unwieldy"),
    rated=("blast", "concussive", "felling", "primitive", "proven", "snare", "toxic", "vengeful"),
    aliases={"overheat": "overheats"},
)


def _fighters(summary: str) -> Field[tuple[str, ...]]:
    return Field(FighterIds(), summary, default="", role="bookkeeping")


class Character(Conditions):
    always_at_hand = (UNARMED,)

    ws = Field(COUNT, "Weapon Skill")
    bs = Field(COUNT, "Ballistic Skill")
    s = Field(COUNT, "Strength")
    t = Field(COUNT, "Toughness")
    int = Field(COUNT, "Intelligence")
    per = Field(COUNT, "Perception")
    wp = Field(COUNT, "Willpower")
    fel = Field(COUNT, "Fellowship")
    sb = OptionalField(COUNT, "Strength Bonus, if it is not the tens, as with Unnatural Strength")
    tb = OptionalField(COUNT, "Toughness Bonus, if it is not the tens, as with Unnatural Toughness")
    w = Field(COUNT, "Wounds, unhurt")
    field = OptionalField(Number(0, 100), "The rating of a force field")
    field_overload = OptionalField(
        Number(0, 100),
        "The highest roll that overloads it: 15, 10, 5 or 1 from poor to best; else 10",
    )
    armour = ByLocation(COUNT, "Armour Points", LOCATIONS, default=0)
    primitive_armour = OptionalField(FLAG, "The armour is primitive")
    skills = Field(Labels(), "Skills, which are kept as labels", default="")
    talents = Field(Labels(), "Talents and traits, which are kept as labels", default="")
    top_speed = OptionalField(
        Metres(0), "Top speed in metres; by default 6 times the Agility Bonus"
    )
    usual_speed = OptionalField(FLAG, "Top speed was not given, and so follows Agility")
    squad = OptionalField(NAME, "A name shared by those in cohesion or support range")

    range = OptionalField(Metres(0), "The gun's range, in metres", of_weapon=True)
    damage = Field(
        Damage("damage-type"),
        "The gun's damage; a letter, as in 1d10+3E, gives its type",
        of_weapon=True,
    )
    pen = Field(COUNT, "The gun's penetration", default=0, of_weapon=True)
    rof = Field(RateOfFire(), "The gun's rate of fire, such as S/3/10", of_weapon=True)
    blast = Field(COUNT, "How many a hit from the gun also catches", default=0, of_weapon=True)
    melee_damage = Field(
        Damage("melee-damage-type"), "Damage in melee, before the Strength Bonus", of_weapon=True
    )
    melee_pen = Field(COUNT, "Penetration in melee", default=0, of_weapon=True)
    qualities = Field(QUALITIES, "The weapon's qualities", default="", of_weapon=True)
    damage_type = OptionalField(DamageType(), "The type of the gun's damage", of_weapon=True)
    melee_damage_type = OptionalField(
        DamageType(), "The type of the damage in melee", of_weapon=True
    )
    weapon_class = OptionalField(
        OneOf("pistol", "basic", "heavy", "thrown", "melee"), "The weapon's class", of_weapon=True
    )
    clip = OptionalField(
        COUNT,
        "Shots left in the gun, if they are counted",
        role="lasting",
        board="column",
        of_weapon=True,
    )
    clip_size = OptionalField(
        COUNT, "Shots in a full clip; by default the most that `clip` has been", of_weapon=True
    )
    reload = OptionalField(ReloadTime(), "How long a reload takes; else full", of_weapon=True)

    wounds = Field(COUNT, "Wounds left", role="lasting", board="column", starts_as="w")
    critical = Field(
        COUNT, "Damage beyond the wounds", default=0, role="lasting", board="condition"
    )
    fate = OptionalField(COUNT, "Fate points left", role="lasting", board="column")
    fate_threshold = OptionalField(
        COUNT, "Fate points that can be burnt for good", role="lasting", starts_as="fate"
    )
    fatigue = Field(COUNT, "Levels of fatigue", default=0, role="lasting", board="condition")
    cover = Field(COUNT, "Armour Points of the cover", default=0, role="passing", board="condition")
    overwatch = Field(
        COUNT, "Creatures that may still be fired on", default=0, role="passing", board="condition"
    )
    pinned = condition("Cannot move, has one half action, and shoots at -20")

    place = OptionalField(NAME, "Where the fighter is", role="passing", board="place")
    band = Field(
        OneOf(*FAR),
        "How far the fighter keeps from other places",
        default="far",
        role="passing",
        board="condition",
    )
    ranges = PerFighter(
        OneOf(*NEAR, *FAR), "Range to another", default="nearby", role="passing", board="place"
    )

    home = OptionalField(NAME, "The place where the fighter began", role="bookkeeping")
    approaches_behind = PerFighter(
        COUNT, "Approaches by another that are not yet matched", default=0, role="bookkeeping"
    )
    reacted_in = OptionalField(COUNT, "The round of the latest reaction", role="bookkeeping")
    fires_in = OptionalField(
        COUNT, "The round from which a resting gun can fire", role="bookkeeping", of_weapon=True
    )
    reloaded = Field(
        COUNT, "Half actions spent on this reload", default=0, role="bookkeeping", of_weapon=True
    )
    shot_at = Field(FLAG, "Under fire since the last turn", default=False, role="bookkeeping")
    watching_with = OptionalField(NAME, "The gun that overwatch named", role="bookkeeping")
    fired_on = _fighters("Those fired on in this overwatch")
    aided = _fighters("Those aided since the last move")
    touched = _fighters("Those touched since the last move")

    @property
    def is_unarmed(self) -> bool:
        """Whether the line says with=unarmed, and no weapon of his own has that name."""
        if self.draft.wielded.get(self.id) != UNARMED:
            return False
        held = (folded(name or "") for name in (self.weapon, self.first_weapon))
        return UNARMED not in (*held, *self.named_weapons)

    def stored_name(self, field: BaseField[Any]) -> str:
        if field.of_weapon and self.is_unarmed:
            return f"{UNARMED}.{field.name}"
        return super().stored_name(field)

    @property
    def is_thrown(self) -> bool:
        return self.weapon_class == "thrown"

    @property
    def has_rof(self) -> bool:
        return self.draft.get(self.id, self.stored_name(Character.rof)) is not None

    @property
    def has_gun(self) -> bool:
        """Whether the weapon in use has a gun's damage or a rate of fire."""
        damage = self.draft.get(self.id, self.stored_name(Character.damage))
        return damage is not None or self.has_rof


Rpg = Table[Character, RpgOptions]
