"""What holds after every step of seeded legal play."""

from collections import Counter

import pytest

from tests.support.games import memory_log
from tests.support.random_play import RandomPlay


def combats(seed, rules):
    """Each combat of a fight: the state before and after it, and the lives its bouts cost."""
    play = RandomPlay(memory_log(), "deathzap", seed)
    play.record(f"ruling melee={rules}")
    for _ in range(25):
        before = play.fight.chronicle.state.copy()
        step = play.step()
        costs = Counter()
        for resolved in step.resolutions:
            if resolved.rule == "bout":
                costs[resolved.whom] += resolved.details["lives"]
        if costs:
            yield before.fields, play.fight.chronicle.state.fields, costs


def lives(unit):
    return unit["figures"] * unit["lv"] - unit["lost"]


@pytest.mark.parametrize("seed", range(6))
def test_lives_are_conserved_under_the_new_rules(seed):
    fought = 0
    for before, after, costs in combats(seed, "unit"):
        fought += 1
        for who in (who for who in after if "lv" in after[who]):
            assert lives(after[who]) == max(0, lives(before[who]) - costs[who])
            assert 0 <= after[who]["lost"] < after[who]["lv"]
    assert fought > 5


@pytest.mark.parametrize("seed", range(6))
def test_under_the_old_rules_no_standing_figure_has_lost_all_its_lives(seed):
    fought = 0
    for before, after, costs in combats(seed, "figure"):
        fought += 1
        for who in costs:
            unit = after[who]
            each = [int(lost) for lost in (unit["lost-by-figure"] or str(unit["lost"])).split(",")]
            assert sum(each) == unit["lost"]
            assert max(each) < unit["lv"]
            assert 0 <= lives(unit) < lives(before[who])
            assert unit["out"] == (unit["figures"] == 0)
    assert fought > 5
