"""The options of Inquisitor: the rules on which tables differ."""

from combat_es.kit import COUNT, DICE, FLAG, Expression, Kind, Number, OneOf, Option, Options, Value
from combat_es.kit.lists import Numbers
from combat_es.spelling import folded
from combat_es.systems.inquisitor.locations import LOCATIONS

WIDEST_BAND = 20


class ChartKind(Numbers):
    """A hit location chart: the highest roll for each location."""

    def __init__(self) -> None:
        super().__init__(1, 200)
        self.accepts = f"{len(LOCATIONS)} rising numbers, with commas between"

    def parse(self, text: str) -> Value:
        highest = self.load(stored := super().parse(text))
        if len(highest) != len(LOCATIONS) or list(highest) != sorted(highest):
            raise ValueError(text)
        return stored


class DiceOrOff(Kind[Expression | None]):
    accepts = "dice, such as d3 or d6, or off"
    suggestions = ("d3", "d6", "off")

    def parse(self, text: str) -> Value:
        return "off" if folded(text) == "off" else DICE.parse(text)

    def load(self, stored: Value) -> Expression | None:
        return None if stored == "off" else DICE.load(stored)


class InquisitorOptions(Options):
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
    unspent = Option(
        OneOf("lost", "aside"),
        "Whether actions left at the end of a turn are lost, or join the dice set aside; "
        "the source can be read either way",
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
        ChartKind(), "The highest roll for each location, from right leg to head",
        "15,30,35,50,65,80,95,100",
    )  # fmt: skip
    location_bonus = Option(Number(-100, 100), "What is added to the roll for location", 15, 0)
    knockback = Option(DiceOrOff(), "The yards that a heavy blow pushes", "d3", "off")
