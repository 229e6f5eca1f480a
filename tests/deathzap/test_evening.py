"""A whole evening's fight, with its own checks."""

from tests.support.games import Game


def test_the_slag_heaps_plays_to_its_end():
    fighters = Game.fixture("evenings/the-slag-heaps").state["fighters"].values()
    assert {each["out"] for each in fighters if each["side"] == "brood"} == {True}
