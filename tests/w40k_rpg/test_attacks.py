"""Charges, all-out attacks, full aims and called shots."""

import pytest

from tests.w40k_rpg.skirmish import details, melee, skirmish


@pytest.mark.parametrize("edition", ["first", "only-war"])
def test_a_charge_engages_and_strikes_at_twenty_more(edition):
    game = skirmish(f"apart=nearby edition={edition}", Ana="cover=4")
    game("Ana charge Ork hit=61")
    assert game.needed("hit") == [60]
    assert (game["Ana"]["ranges.Ork"], game["Ana"]["cover"]) == ("engaged", 0)
    assert game.state["turn"] == "Ork"


def test_a_charge_is_from_the_same_place_and_not_from_melee():
    skirmish().refuses("Ana charge Ork", "another place")
    melee().refuses("Ana charge Ork", "already engaged")


def test_overwatch_can_stop_a_charge():
    game = skirmish("apart=nearby")
    game("Ana overwatch", "Ork charge Ana overwatch=yes hit=90 pinning=90,90")
    assert (game.waiting, game["Ork"]["ranges.Ana"]) == (None, "nearby")


def test_an_all_out_attack_gives_up_reactions_until_the_next_turn():
    game = melee()
    game("Ana all-out-attack Ork hit=71")
    assert game.needed("hit") == [70]
    game("Ork attack Ana hit=5")
    assert game.waiting == ("Ork", "damage")
    game.fight.answer("1")
    game("Ana aim")
    assert not game["Ana"]["all-out"]


@pytest.mark.parametrize("action", ["shoot", "attack"])
def test_the_aim_is_spent_as_soon_as_the_attack_is_rolled(action):
    game = melee()
    game("Ana aim", f"Ana {action} Ork hit=5")
    assert (game.waiting, game["Ana"]["aiming"]) == (("Ork", "defence"), False)


def test_a_full_aim_is_twenty_for_one_attack():
    game = skirmish()
    game("Ana aim cost=full", "Ork pass", "Ana shoot Ork hit=61")
    assert (game.needed("hit"), game["Ana"]["aiming"]) == ([60], False)


@pytest.mark.parametrize(
    ("options", "aim", "is_kept"),
    [("", "half", True), ("", "full", False), ("book=full", "half", False)],
)
def test_a_reaction_loses_the_aim(options, aim, is_kept):
    game = skirmish(options)
    game(f"Ana aim cost={aim}", "Ork shoot Ana hit=5 defence=dodge defend=1")
    assert game["Ana"]["aiming"] is is_kept


@pytest.mark.parametrize("edition", ["first", "only-war"])
@pytest.mark.parametrize("action", ["shoot", "attack"])
def test_a_called_shot_is_twenty_less_and_lands_there(edition, action):
    game = melee(f"edition={edition}")
    game(f"Ana {action} Ork location=head hit=5 defence=none damage=4")
    assert (game.needed("hit"), details(game, "location")) == ([20], ["head"])


def test_a_burst_cannot_be_called():
    skirmish().refuses("Ana shoot Ork mode=semi location=head", "called shot")


def test_the_referee_can_let_the_pinned_move():
    game = skirmish("apart=nearby", Ana="pinned=yes")
    game("Ana approach Ork force=dragged")
    assert game["Ana"]["ranges.Ork"] == "close"


def test_an_all_out_attack_needs_an_engaged_target():
    skirmish().refuses("Ana all-out-attack Ork", "not engaged")


@pytest.mark.parametrize("action", ["shoot", "attack"])
@pytest.mark.parametrize("surprised", ["no", "yes"])
def test_an_unaware_target_is_thirty_easier_just_once_and_cannot_react(action, surprised):
    game = melee()
    game(f"set Ork surprised={surprised}", f"Ana {action} Ork unaware hit=70")
    assert (game.needed("hit"), game.waiting) == ([70], ("Ana", "damage"))
