"""The standard attack, and running from a melee."""

import pytest

from tests.w40k_rpg.skirmish import BODY, lost, melee, skirmish, warnings

FREE_BLOW = f"free-attack=yes hit={BODY} defence=none damage=6"


@pytest.mark.parametrize(("edition", "needed"), [("first", 40), ("only-war", 50)])
def test_a_standard_attack_is_plus_ten_in_only_war(edition, needed):
    game = melee(f"edition={edition}")
    game("Ana attack Ork hit=99")
    assert game.needed("hit") == [needed]


@pytest.mark.parametrize("move", ["move-far", "close-on Grot"])
def test_changing_place_gives_a_free_attack(move):
    game = melee(Ana="", Ork="", Grot="place=Z")
    game(f"Ana {move} {FREE_BLOW}")
    assert (lost(game, "Ana"), game["Ana"]["ranges.Ork"]) == (6, "far")


def test_one_felled_by_the_free_attack_does_not_move():
    game = melee("dies-at=1", Ana="wounds=0")
    game(f"Ana move-far {FREE_BLOW}")
    assert game["Ana"]["out"]
    assert game["Ana"]["place"] == game["Ork"]["place"]


def test_the_core_book_mentions_the_free_attack_and_the_full_book_asks():
    core, full = melee(), melee("book=full")
    core("Ana move-far")
    full("Ana move-far")
    assert (core.waiting, warnings(core)) == (None, ["leaving-melee"])
    assert full.waiting == ("Ork", "free-attack")


def test_disengaging_gives_no_free_attack():
    game = melee("book=full")
    game("Ana disengage")
    assert (game.waiting, warnings(game)) == (None, [])


@pytest.mark.parametrize(
    ("setup", "range", "warned"), [(melee, 100, True), (melee, 30, False), (skirmish, 100, False)]
)
def test_a_long_gun_fired_in_melee_is_pointed_out(setup, range, warned):
    game = setup(Ana=f"range={range}")
    game("Ana shoot Ork hit=90")
    assert warnings(game) == ["pistols-in-melee"] * warned


@pytest.mark.parametrize("ork", ["surprised=yes", "stunned=yes", "dropped=yes", "side=blue"])
def test_no_free_attack_is_offered_to_a_friend_or_to_one_who_cannot_strike(ork):
    game = melee("book=full", Ana="", Ork="", Grot="")
    game(f"set Ork {ork}", "Ana move-far")
    assert (game.waiting, game["Ana"]["ranges.Ork"]) == (None, "far")


def test_a_mover_who_falls_to_one_free_attack_takes_no_other_and_stays():
    game = melee("book=full", Ana="wounds=0", Ork="", Grot="")
    game("set Ana ranges.Grot=engaged")
    game("Ana move-far free-attack=yes hit=5 defence=none damage=9")
    assert (game.waiting, game["Ana"]["out"], game.needed("hit")) == (None, True, [50])
