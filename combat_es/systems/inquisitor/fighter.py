"""The fields of an Inquisitor character."""

from combat_es.kit import (
    COUNT,
    DICE,
    FIGHTER,
    FLAG,
    FORCE_HINT,
    NUMBER,
    ArmedFighter,
    ByLocation,
    Field,
    Kind,
    Number,
    OneOf,
    OptionalField,
    Table,
)
from combat_es.kit.fields import condition
from combat_es.kit.labels import Labels
from combat_es.systems.inquisitor.locations import LOCATIONS
from combat_es.systems.inquisitor.options import InquisitorOptions

FASTEST = 20
LEVELS = ("none", "light", "heavy", "serious", "acute", "crippled")
STANCES = ("aggressive", "defensive", "rooted", "soft", "deceptive")
SKILLS = ("feint", "swift-footwork", "always-alert", "stances", *(f"stance-{s}" for s in STANCES))


class Level(OneOf):
    """An injury level, by its name or its number."""

    def parse(self, text: str) -> str:
        numbered = {str(number): level for number, level in enumerate(self.suggestions)}
        return super().parse(numbered.get(text.strip(), text))


class Penalty(Kind[int]):
    """A penalty, typed with or without its minus sign."""

    accepts = "a whole number; 15 and -15 mean the same"

    def parse(self, text: str) -> int:
        return abs(NUMBER.parse(text))


def _bookkeeping_flag(summary: str) -> Field[bool]:
    return Field(FLAG, summary, default=False, role="bookkeeping")


class Character(ArmedFighter):
    ws = Field(COUNT, "Weapon Skill")
    bs = Field(COUNT, "Ballistic Skill")
    s = Field(COUNT, "Strength")
    t = Field(COUNT, "Toughness")
    i = Field(COUNT, "Initiative")
    wp = Field(COUNT, "Willpower")
    sg = Field(COUNT, "Sagacity")
    nv = Field(COUNT, "Nerve")
    ld = Field(COUNT, "Leadership")
    speed = Field(Number(0, FASTEST), "Speed: action dice a turn; by default from Initiative")
    reach = Field(COUNT, "The weapon's reach", default=0, of_weapon=True)
    parry_penalty = Field(Penalty(), "The weapon's parry penalty", default=0, of_weapon=True)
    damage = Field(DICE, "The weapon's damage", default="d6", of_weapon=True)
    hands = Field(Number(1, 2), "Hands that the weapon takes", default=1, of_weapon=True)
    unarmed_damage = Field(DICE, "Damage with no weapon in hand", default="d6")
    armour = ByLocation(COUNT, "Armour", LOCATIONS, default=0)
    skills = Field(Labels(*SKILLS), "Special abilities", default="")

    actions = Field(COUNT, "Actions left this turn", default=0, role="passing", board="due")
    aside = Field(COUNT, "Dice set aside to fight with", default=0, role="passing", board="column")
    injury = Field(COUNT, "The injury total", default=0, role="lasting", board="column")
    has_initiative = condition("May strike a further blow")
    stance = Field(
        OneOf("none", *STANCES), "The stance", default="none", role="passing", board="condition"
    )
    prone = condition("On the ground")
    high_ground = condition("On higher ground")
    armed = condition("Has a weapon in hand", default=True)
    weapon_taken_by = OptionalField(
        FIGHTER, "Who holds the weapon, after a disarm", role="passing", board="condition"
    )
    feinted = OptionalField(
        FIGHTER, "Who is open to the next blow, after a feint", role="passing", board="condition"
    )
    alert_die = condition("Has the die that always-alert lends")
    levels = ByLocation(
        Level(*LEVELS),
        "Injury level",
        LOCATIONS,
        name="injury",
        default="none",
        role="lasting",
        board="condition",
    )
    knockback = Field(COUNT, "Yards pushed by the last hit", default=0, role="passing")

    last_turn = Field(COUNT, "The round of the latest turn", default=0, role="bookkeeping")
    first_engaged = OptionalField(COUNT, "The round of the first combat", role="bookkeeping")
    alert_used = _bookkeeping_flag("Always-alert has lent its die, or never will")
    spent_aside = _bookkeeping_flag("Has spent a set-aside die since the last turn")
    initiative_over = OptionalField(FIGHTER, "Who lost the initiative", role="bookkeeping")
    has_struck = _bookkeeping_flag("Has struck since taking the initiative")
    can_combine = _bookkeeping_flag(
        "The latest action of this turn can still be combined with a stance"
    )
    stance_unpaid = _bookkeeping_flag(
        "Has taken a stance that is to be combined with the next action"
    )
    busy_hand = Field(
        OneOf("none", "other", "weapon"),
        "The hand that the latest action took",
        default="none",
        role="bookkeeping",
    )

    def skill_hint(self, skill: str) -> str:
        skills = ",".join((*sorted(self.skills), skill))
        return f"If that is wrong, `set {self.typed} skills={skills}`. {FORCE_HINT}"


Inquisitor = Table[Character, InquisitorOptions]
