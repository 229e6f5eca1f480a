"""Burning fate. Ork has 1 wound, so a 9 for damage is the 8 critical damage that kills."""

import pytest

from tests.w40k_rpg.skirmish import BODY, skirmish

KILLING_SHOT = f"Ana shoot Ork hit={BODY} defence=none damage=9"


@pytest.mark.parametrize(
    ("options", "answer", "threshold"),
    [("book=full", "", 1), ("book=full", "burn=no", 2), ("", "burn=yes", 1), ("", "", 2)],
)
def test_a_burnt_point_is_gone_for_good(options, answer, threshold):
    game = skirmish(options, Ork="w=1 fate=2")
    game(f"{KILLING_SHOT} {answer}")
    ork = game["Ork"]
    assert (ork["out"], ork["fate-threshold"], ork["fate"]) == (True, threshold, threshold)
    assert ("burn-fate.saved" in game.outcomes) is (threshold == 1)
    assert ("dies-at.out" in game.outcomes) is (threshold == 2)


def test_a_point_that_was_spent_can_still_be_burnt():
    game = skirmish("book=full", Ork="w=1 fate=1")
    game("Ork fate bonus", KILLING_SHOT)
    assert (game["Ork"]["fate-threshold"], game["Ork"]["fate"]) == (0, 0)


def test_with_no_threshold_left_there_is_no_choice():
    game = skirmish("book=full", Ork="w=1 fate=0")
    game(KILLING_SHOT)
    assert "dies-at.out" in game.outcomes


@pytest.mark.parametrize(
    "lines",
    [
        ["hurt Ork 20"],
        ["set Ork blood-loss=yes", "Ana pass", "Ork pass bleeding=10"],
        ["ruling death=by-type", "set Ana damage-type=impact", f"{KILLING_SHOT} damage.mod=1"],
    ],
)
def test_it_saves_from_any_death(lines):
    game = skirmish("book=full", Ork="w=1 fate=1")
    game(*lines)
    assert "burn-fate.saved" in game.outcomes
