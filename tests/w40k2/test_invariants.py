"""What holds after every step of seeded legal play, and of the odds."""

from fractions import Fraction
from itertools import product

import pytest

from tests.support.games import memory_log
from tests.support.random_play import RandomPlay
from tests.w40k2.duel import duel


@pytest.mark.parametrize("seed", range(8))
def test_wounds_stay_in_bounds_and_only_the_loser_of_a_fight_is_hurt(seed):
    play, fights = RandomPlay(memory_log(), "w40k2", seed, fighters=6), 0
    for _ in range(30):
        step = play.step()
        models = play.fight.chronicle.state.fields
        for model in (each for each in models.values() if "w" in each):
            assert 0 <= model["wounds"] <= model["w"]
            assert model["out"] == (model["wounds"] == 0)
        if pair := [resolved.who for resolved in step.resolutions if resolved.rule == "score"]:
            fights += 1
            loser, winner = sorted(pair, key=lambda who: models[who]["hits"])
            lead = abs(models[winner]["score"] - models[loser]["score"])
            hurt = {effect.who for effect in step.effects if effect.field == "wounds"}
            assert models[loser]["hits"] == 0
            assert models[winner]["hits"] in (0, max(1, lead))
            assert hurt <= ({loser} if models[winner]["hits"] else set())
    assert fights > 5


def test_the_odds_of_a_kill_are_those_of_counting_the_dice():
    def score(own, opposing):
        return max(own) + max(0, own.count(6) - 1) + opposing.count(1)

    chance = 0
    for faces in product(range(1, 7), repeat=4):
        lead = score(faces[:2], faces[2:]) - score(faces[2:], faces[:2])
        # Each hit wounds on 4+, and the 5+ save fails two times in three.
        chance += (1 - Fraction(2, 3) ** max(0, lead)) / 6**4
    (case,) = duel("a=2", "a=2 save=5+").fight.odds("Ann attack Bob").cases
    assert case.after["Bob"]["wounds"][0] == chance
