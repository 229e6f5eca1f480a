"""The options of 40k 2nd edition: the rules on which tables differ."""

from combat_es.kit import FLAG, OneOf, Option, Options
from combat_es.kit.lists import Numbers


class W40k2Options(Options):
    parry_die = Option(OneOf("any", "highest"), "Which of the opponent's dice a parry may pick")
    fumbles = Option(
        OneOf("add", "subtract"),
        "Whether a 1 adds to the opponent's score or comes off one's own; the hits are the same",
    )
    break_off_hits = Option(
        FLAG, "Whether a model that is leaving the fight can still land hits", False, True
    )
    to_wound = Option(
        Numbers(1, 6),
        "The roll needed to wound when T - S is -2 or less, -1, 0 and so on; "
        "past the end of the list nothing wounds",
        "2,3,4,5,6,6",
    )
