"""What the board says of a fighter agrees with what the rules then do."""

from itertools import product

import pytest

from projections import View
from tests.wfrp2.duel import duel

HANDS = ("", "offhand=shield", "offhand=weapon off-hand-empty=yes")
READY = ("", "parrying=yes", "bought-parries=1")


@pytest.mark.parametrize(
    "state",
    [
        "weapon=sword",
        "weapon=sword disarmed=yes",
        "weapon-arm-numb=yes",
        "off-arm-useless=yes",
        "weapon-arm-useless=yes off-arm-numb=yes",
        "talents=natural-weapons",
        "talents=natural-weapons weapon=Horns",
        "talents=natural-weapons weapon=axe",
    ],
)
def test_the_board_offers_a_parry_only_when_a_hit_would(state):
    for hand, ready in product(HANDS, READY):
        game = duel()
        game(f"set Bob {state} {hand} {ready}")
        is_offered = "parry" in View(game.fight).board().rows[1].defences
        game("Ann attack Bob hit=10")
        assert is_offered == (game.waiting == ("Bob", "defence")), (hand, ready)
