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

FACES = Key("faces", "the dice of a roll line")

FORCE_HINT = 'The referee can let it through with force="reason".'

PHRASES = {
    "roll.rolled": Phrase("{who} gets {total}"),
    "force.forced": Phrase("The referee allows it: {reason}"),
}


class OutOfTurn(Refused):
    """Someone else is due. When steps are decided again, he takes the action `passing`."""

    def __init__(self, message: str, hint: str, rule: Rule, due: Fighter, passing: str) -> None:
        super().__init__(message, hint, rule=rule.id)
        self.due = due.id
        self.passing = passing
