"""The rules and phrases of the lines that every system has."""

from combat_es.errors import Refused
from combat_es.kit.action import MOD
from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Key, Rule
from combat_es.model.rulebook import Phrase

__all__ = ["MOD"]

OPENING = Rule("fight", "A fight begins with a value for every option.", "program")
ADD = Rule("add", "A fighter joins with the fields given, and defaults for the rest.", "program")
SET = Rule("set", "The referee may set any field.", "program")
REMOVE = Rule("remove", "The referee may take a fighter off the table.", "program")
RULING = Rule("ruling", "A ruling changes an option from that step on.", "program")
FREE_ROLL = Rule("roll", "Anyone may record a roll that no rule asked for.", "program")
OUT = Rule("out", "A fighter who is out can neither act nor be attacked.", "program")
FORCE = Rule(
    "force",
    "The referee may allow an action whoever is due and whatever it costs. "
    "The turn stays where it was.",
    "program",
)
HOUSE_RULE = Rule(
    "house-rule", "A ruling with a modifier applies from its step on, until withdrawn.", "program"
)
HURTING = Rule(
    "plain-damage",
    "Damage from no weapon is the amount that the line or the condition gives.",
    "program",
    hits=("loses", "unharmed"),
    hurts=("loses",),
)
HEALING = Rule(
    "healing", "Healing stops at full health, and does nothing for one who is out.", "program"
)
CALLED_TEST = Rule(
    "called-test", "The referee may call for a test on a characteristic at any time.", "program"
)
CONDITION_TERMS = Rule(
    "conditions",
    "A condition does what it was given with. A timed one ends with the last of its turns, "
    "counting those that begin after it was given, lost turns included.",
    "program",
)
CLOCK = Rule(
    "clock",
    "A turn begins with its fighter's first action, or with the line that passes over him. "
    "Where there are no turns, a new round ends everyone's turn and begins the next.",
    "program",
)
UNABLE = Rule(
    "unable",
    "One who can do nothing is passed over when the next fighter acts. An action is not taken "
    "if the start of the turn rules it out.",
    "program",
)

FACES = Key("faces", "the dice of a roll line")
ONGOING = Key("ongoing", "a condition's damage or healing")

FORCE_HINT = 'The referee can let it through with force="reason".'

PHRASES = {
    "roll.rolled": Phrase("{who} gets {total}"),
    "force.forced": Phrase("The referee allows it: {reason}"),
    "hurt": Phrase("Damage to {whom}: {amount}"),
    "heal": Phrase("Healing for {whom}: {amount}"),
    "test": Phrase("A test of {field} for {whom}"),
    "condition": Phrase("A condition for {whom}: {name}"),
    "next": Phrase("Next"),
    "round": Phrase("A new round"),
    "plain-damage.loses": Phrase(
        "{whom} loses {lost} {field}",
        ("{whom} lost {lost:health}",),
        when={"!lost": ("{whom} was hurt",)},
    ),
    "plain-damage.unharmed": Phrase("{whom} loses nothing", ("{whom} was unharmed",)),
    "plain-damage.out": Phrase("{whom} is out", ("{whom} went down", "{whom} fell")),
    "healing.gains": Phrase(
        "{who} is healed by {gained}",
        ("{who} recovered {gained:health}", "{who} regained {gained:health}"),
        when={
            "!gained line:by": ("{by} healed {who}",),
            "!gained": ("{who} was healed",),
            "tally": (
                "{by} healed {who} of {gained:health}",
                "{who} recovered from {gained:health}",
            ),
            "line:by": ("{by} healed {who} for {gained:health}",),
        },
    ),
    "healing.none": Phrase("{who} gains nothing"),
    "healing.out": Phrase("{who} is out, and cannot be healed"),
    "called-test.passed": Phrase(
        "{who} passes the {field} test",
        ("{who} passed a test of {field}",),
        narrow=("{who} only just passed a test of {field}",),
    ),
    "called-test.failed": Phrase(
        "{who} fails the {field} test",
        ("{who} failed a test of {field}",),
        narrow=("{who} only just failed a test of {field}",),
        when={"action=test has:called-test.passed": ("but {who} failed",)},
    ),
    "conditions.given": Phrase(
        "{who} gains the condition {condition}",
        ("{who} was left with {condition}",),
        when={"adjective": ("{who} was {condition}",)},
    ),
    "conditions.timed": Phrase(
        "{who} gains the condition {condition}, for {rounds:round}",
        ("{who} was left with {condition} for {rounds:round}",),
        when={"adjective": ("{who} was {condition} for {rounds:round}",)},
    ),
    "conditions.acts": Phrase("{who}'s condition {condition} takes effect"),
    "conditions.ended": Phrase(
        "{who}'s condition {condition} ends",
        ("{who}'s {condition} came to an end",),
        when={"adjective": ("{who} was no longer {condition}",)},
        apart=True,
    ),
    "clock.round": Phrase("Round {round} begins"),
    "clock.turn-ended": Phrase("{who}'s turn ends"),
    "unable.passed-over": Phrase("{who} is {condition}, and loses the turn"),
    "unable.out": Phrase("{whom} is out, so {who}'s action is not taken"),
}


class OutOfTurn(Refused):
    """A refusal because `due` must act first. A replay has him take the action `passing`."""

    def __init__(self, message: str, hint: str, rule: Rule, due: Fighter, passing: str) -> None:
        super().__init__(message, hint, rule=rule.id)
        self.due = due.id
        self.passing = passing
