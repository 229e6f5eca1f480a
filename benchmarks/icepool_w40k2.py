"""The yardstick for `combat odds`: a w40k2 fight of four dice against four, written in icepool.

It prints each model's wounds left. The tests also hold the program's answer against it.
"""

import json

from icepool import Die, d6

FIGHT = """\
fight "Four against four" rules=w40k2
add Captain side=imperium ws=6 s=4 t=4 i=6 a=4 w=3 save=3+
add Warboss side=orks ws=5 s=5 t=5 i=4 a=4 w=3 save=4+
"""
LINE = "Captain attack Warboss"


def hand(faces):
    """The best die with its criticals, and the fumbles."""
    return max(faces) + max(0, faces.count(6) - 1), faces.count(1)


def captains_lead(captain, warboss):
    """On equal scores, the Captain's higher Initiative makes one hit."""
    return (6 + captain[0] + warboss[1]) - (5 + warboss[0] + captain[1]) or 1


def wounds_left(hits, to_wound, to_save):
    unsaved = (d6 >= to_wound) & (d6 < to_save)
    return (3 - hits @ unsaved).clip(min_outcome=0)


def fight() -> dict[str, Die]:
    hands = d6.pool(4).expand().map(hand, star=False)
    lead = hands.map(captains_lead, hands, star=False)
    # S5 wounds T4 on 3+ and takes 2 off the save; S4 wounds T5 on 5+ and takes 1 off.
    return {
        "Captain": wounds_left((-lead).clip(min_outcome=0), to_wound=3, to_save=5),
        "Warboss": wounds_left(lead.clip(min_outcome=0), to_wound=5, to_save=5),
    }


if __name__ == "__main__":
    chances = {name: {n: str(die.probability(n)) for n in die} for name, die in fight().items()}
    print(json.dumps(chances, indent=2))
