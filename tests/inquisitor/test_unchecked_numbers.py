"""A table with the book can correct what we could not check."""

import pytest

from combat_es import Refused
from tests.inquisitor.duel import duel, pressing

BLOW = "Ann attack Bob defence=none"


@pytest.mark.parametrize(("option", "injury"), [("", 2), ("critical-part=5", 4)])
def test_the_share_of_hits_that_are_critical(option, injury):
    game = pressing(options=option)
    game(f"{BLOW} hit=12 location=20 damage=2")
    assert game["Bob"]["injury"] == injury


@pytest.mark.parametrize(("option", "injury"), [("", 2), ("strength-above=30", 4)])
def test_where_strength_begins_to_add_damage(option, injury):
    game = pressing(options=option)
    game(f"{BLOW} hit=50 location=20 damage=2")
    assert game["Bob"]["injury"] == injury


def test_the_location_chart():
    game = pressing(options="location-chart=10,20,30,40,50,60,70,100")
    game(f"{BLOW} hit=50 location=56 damage=2")
    assert game["Bob"]["injury-head"] == "light"


@pytest.mark.parametrize("chart", ["10,20", "20,10,30,40,50,60,70,100"])
def test_a_chart_needs_a_rising_number_for_each_location(chart):
    with pytest.raises(Refused, match="8 rising numbers"):
        duel(options=f"location-chart={chart}")


@pytest.mark.parametrize("dice", ["aside=4 actions=3", "aside=3 actions=3,3"])
@pytest.mark.parametrize("least", [0, 1])
def test_the_actions_of_one_whose_dice_all_fail(dice, least):
    game = duel(options=f"least-actions={least}")
    game(f"Bob turn {dice}")
    assert game["Bob"]["actions"] == least
