"""A whole evening's fight, with its own checks."""

from tests.support.games import Game


def test_the_reliquary_plays_to_its_end():
    fighters = Game.fixture("evenings/the-reliquary").state["fighters"].values()
    assert {each["out"] for each in fighters if each["side"] == "heretics"} == {True}
