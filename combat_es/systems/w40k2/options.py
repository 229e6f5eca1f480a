"""The options of 40k 2nd edition: the rules on which tables differ."""

from combat_es.kit import FLAG, Number, OneOf, Option, Options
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
    ones_miss = Option(FLAG, "Whether a 1 to hit always misses", True, False)
    sustained_faces = Option(
        Numbers(0, 6),
        "The hits for each face of a sustained fire die, from 1 to 6; 0 is a jam",
        "1,1,2,2,3,0",
    )
    break_at = Option(
        OneOf("quarter", "over-quarter"), "The losses in a round that call for a break test"
    )
    rally_strength = Option(
        Number(0, 100), "The least percentage of its models with which a squad can rally", 25, 0
    )
