"""What the program spends fate on. A BS of 200 cannot miss, and an Agility of 1 seldom dodges."""

import pytest

from tests.w40k_rpg.skirmish import skirmish

SURE_SHOT = "bs=200 rof=S/-/- qualities=reliable"


def test_a_failed_dodge_is_rerolled_and_a_missed_shot_is_not():
    game = skirmish("seed=1 dice=auto defaults=ask", Ana="ws=1 bs=1 ag=1 fate=3", Ork=SURE_SHOT)
    game("auto Ana,Ork")
    assert game["Ana"]["fate"] == 2


@pytest.mark.parametrize(("harm", "field"), [("stunned=yes", "stunned"), ("wounds=0", "wounds")])
def test_fate_ends_a_stun_or_heals_the_last_wound(harm, field):
    game = skirmish("seed=1 dice=auto", Ana="fate=1")
    game(f"set Ana {harm}")
    before = game["Ana"][field]
    game("auto Ana")
    assert game["Ana"]["fate"] == 0
    assert game["Ana"][field] != before
