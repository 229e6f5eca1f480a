"""A better range has to be paid for with a move."""

import pytest

from tests.w40k_rpg.skirmish import skirmish


def needs(game, who, whom):
    game(f"{who} shoot {whom} hit=90 force=test")
    return game.needed("hit")[0]


def test_being_caught_ends_extreme_range():
    game = skirmish()
    game("Ana back-off", "Ana back-off", "Ork close-on Ana")
    assert game["Ana"]["band"] == "far"
    game("Ana pass", "Ork move-far")
    assert game["Ork"]["ranges.Ana"] == "far"


def test_an_enemy_who_leaves_the_place_is_only_far():
    game = skirmish("apart=nearby", Ana="", Ork="band=extreme")
    game("Ana move-far")
    assert game["Ana"]["ranges.Ork"] == "far"


@pytest.mark.parametrize(("helps", "reply"), [("both", 70), ("mover", 40)])
def test_whom_an_approach_helps(helps, reply):
    game = skirmish(f"apart=nearby approach-helps={helps}")
    game("Ana approach Ork", "Ana approach Ork")
    assert (needs(game, "Ana", "Ork"), needs(game, "Ork", "Ana")) == (70, reply)


def test_the_target_earns_the_bonus_by_approaching_too():
    game = skirmish("apart=nearby approach-helps=mover")
    game("Ana approach Ork", "Ana approach Ork", "Ork approach Ana")
    assert (needs(game, "Ana", "Ork"), needs(game, "Ork", "Ana")) == (70, 50)
    game("set Ana ranges.Ork=point-blank")
    assert needs(game, "Ork", "Ana") == 70


def test_each_unmatched_approach_leaves_the_target_a_step_behind():
    game = skirmish("apart=nearby approach-helps=mover")
    game("Ana approach Ork")
    assert (needs(game, "Ana", "Ork"), needs(game, "Ork", "Ana")) == (50, 40)


def test_a_friend_who_closes_on_a_place_ends_no_band_there():
    game = skirmish(Ana="place=roof", Brann="place=yard band=extreme", Ork="")
    game("Ana close-on Brann")
    assert game["Brann"]["band"] == "extreme"
