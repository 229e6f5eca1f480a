"""A whole evening's fight, with its own checks."""

from tests.support.games import Game


def test_the_fuel_dump_plays_to_its_end():
    fighters = Game.fixture("evenings/the-fuel-dump").state["fighters"].values()
    left = [each for each in fighters if each["side"] == "orks" and not each["out"]]
    assert left
    assert all(each["broken"] for each in left)
