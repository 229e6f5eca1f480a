"""What an Inquisitor character is, and the readings that a table may choose between."""

from combat_es.kit import (
    COUNT,
    DICE,
    FIGHTER,
    FLAG,
    FORCE_HINT,
    NUMBER,
    Act,
    ArmedFighter,
    ByLocation,
    Expression,
    Field,
    Kind,
    Number,
    OneOf,
    Option,
    OptionalField,
    Options,
    SomeOf,
    Table,
    Value,
)
from combat_es.kit.fields import condition
from combat_es.kit.lists import Numbers
from combat_es.spelling import folded

LOCATIONS = ("right-leg", "left-leg", "groin", "right-arm", "left-arm", "abdomen", "chest", "head")
LEVELS = ("none", "light", "heavy", "serious", "acute", "crippled")
STANCES = ("aggressive", "defensive", "rooted", "soft", "deceptive")
SKILLS = ("feint", "swift-footwork", "always-alert", "stances", *(f"stance-{s}" for s in STANCES))

WIDEST_BAND = 20


class Level(OneOf):
    """An injury level, by its name or its number."""

    def parse(self, text: str) -> str:
        numbered = {str(number): level for number, level in enumerate(self.suggestions)}
        return super().parse(numbered.get(text.strip(), text))


class Chart(Numbers):
    """The highest roll for each location."""

    def __init__(self) -> None:
        super().__init__(1, 200)
        self.accepts = f"{len(LOCATIONS)} rising numbers, with commas between"

    def parse(self, text: str) -> Value:
        highest = self.load(stored := super().parse(text))
        if len(highest) != len(LOCATIONS) or list(highest) != sorted(highest):
            raise ValueError(text)
        return stored


class Penalty(Kind[int]):
    """Character sheets print a penalty with its minus sign or without."""

    accepts = "a whole number; 15 and -15 mean the same"

    def parse(self, text: str) -> int:
        return abs(NUMBER.parse(text))


class DiceOrOff(Kind[Expression | None]):
    accepts = "dice, such as d3 or d6, or off"
    suggestions = ("d3", "d6", "off")

    def parse(self, text: str) -> Value:
        return "off" if folded(text) == "off" else DICE.parse(text)

    def load(self, stored: Value) -> Expression | None:
        return None if stored == "off" else DICE.load(stored)


def _points(summary: str) -> Field[int]:
    return Field(COUNT, summary, default=0, role="passing", board="column")


def _reminder(summary: str) -> Field[bool]:
    return Field(FLAG, summary, default=False, role="bookkeeping")


class Character(ArmedFighter):
    ws = Field(COUNT, "Weapon Skill")
    s = Field(COUNT, "Strength")
    t = Field(COUNT, "Toughness")
    speed = Field(Number(0, 20), "Speed: action dice a turn")
    reach = Field(COUNT, "The weapon's reach", default=0, of_weapon=True)
    parry_penalty = Field(Penalty(), "The weapon's parry penalty", default=0, of_weapon=True)
    damage = Field(DICE, "The weapon's damage", default="d6", of_weapon=True)
    hands = Field(Number(1, 2), "Hands that the weapon takes", default=1, of_weapon=True)
    unarmed_damage = Field(DICE, "Damage with no weapon in hand", default="d6")
    armour = ByLocation(COUNT, "Armour", LOCATIONS, default=0)
    skills = Field(SomeOf(*SKILLS), "Special abilities", default="")

    actions = _points("Actions left this turn")
    aside = _points("Dice set aside to fight with")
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
    alert_used = _reminder("Always-alert has lent its die, or never will")
    spent_aside = _reminder("Has spent a set-aside die since the last turn")
    initiative_over = OptionalField(FIGHTER, "Who lost the initiative", role="bookkeeping")
    has_struck = _reminder("Has struck since taking the initiative")
    busy_hand = Field(
        OneOf("none", "other", "weapon"),
        "The hand that the latest action took",
        default="none",
        role="bookkeeping",
    )

    def skill_hint(self, skill: str) -> str:
        skills = ",".join((*sorted(self.skills), skill))
        return f"If that is wrong, `set {self.typed} skills={skills}`. {FORCE_HINT}"


class Readings(Options):
    riposte = Option(
        OneOf("roll-under-half", "margin-under-half"),
        "Which parry earns a riposte: one rolled under half the number needed, as the source "
        "intends, or one that passes by less than half of it, as its words say",
    )
    initiate_cost = Option(
        Number(0, 1),
        "The actions that initiating costs; with 0, as first posted, every winner pays to strike",
        1,
        0,
    )
    halves = Option(
        OneOf("up", "down"),
        "How half of an odd margin, WS, damage or knockback is rounded; "
        "the base game's parts of Toughness and Strength always go to the nearest",
    )
    initiative_tie = Option(
        OneOf("reroll", "initiator", "defender"), "What equal totals for the initiative lead to"
    )
    initiative_modifiers = Option(
        FLAG, "Whether reach, a prone opponent and higher ground count for the initiative",
        False, True,
    )  # fmt: skip
    keep_initiative = Option(
        FLAG,
        "Whether the winner may go on striking; if not, only a feint earns a second blow "
        "without another roll",
        True,
        False,
    )
    initiative_over = Option(
        OneOf("anyone", "opponent"),
        "Whom a further blow may strike: anyone, or only the one who lost the initiative",
    )
    feint_halves = Option(
        OneOf("base", "total"), "Whether a feint halves WS before its modifiers or after them"
    )
    disarm_take = Option(
        OneOf("after-drop", "always"),
        "Whether a hit roll below the strength roll takes the weapon only if that test failed",
    )
    least_actions = Option(Number(0, 1), "The actions of one whose action dice all fail", 1, 0)
    automatic = Option(
        Number(0, WIDEST_BAND),
        "How many of the lowest rolls always pass a test, and of the highest always fail",
        5,
        0,
    )
    criticals = Option(FLAG, "Whether a very low roll to hit doubles the damage dice", True, False)
    critical_part = Option(Number(1, 100), "A critical is a hit within one part in this many", 10)
    strength_above = Option(COUNT, "Each full 10 of Strength above this adds 1 to damage", 50)
    location_chart = Option(
        Chart(), "The highest roll for each location, from right leg to head",
        "15,30,35,50,65,80,95,100",
    )  # fmt: skip
    location_bonus = Option(Number(-100, 100), "What is added to the roll for location", 15, 0)
    knockback = Option(DiceOrOff(), "The yards that a heavy blow pushes", "d3", "off")


Inquisitor = Table[Character, Readings]
Deed = Act[Character]
