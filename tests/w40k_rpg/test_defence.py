import pytest

from tests.w40k_rpg.skirmish import lost, melee, skirmish


@pytest.mark.parametrize(
    ("defence", "roll", "wounds"),
    [("parry", 35, 0), ("parry", 36, 4), ("dodge", 50, 0), ("dodge", 51, 4), ("none", 1, 4)],
)
def test_a_parry_is_on_ws_and_a_dodge_on_agility(defence, roll, wounds):
    game = melee(Ork="ws=35")
    game(f"Ana attack Ork hit=5 defence={defence} defend={roll} damage=4")
    assert lost(game, "Ork") == wounds


def test_a_shot_cannot_be_parried():
    melee().refuses("Ana shoot Ork hit=5 defence=parry", "cannot choose defence=parry")


@pytest.mark.parametrize("edition", ["first", "only-war"])
@pytest.mark.parametrize(
    ("roll", "wounds", "outcome"),
    [(51, 7, "failed"), (41, 3, "partly"), (40, 1, "partly"), (30, 0, "made"), (1, 0, "made")],
)
def test_a_dodge_cancels_the_last_hit_and_one_more_a_degree(edition, roll, wounds, outcome):
    game = skirmish(f"edition={edition}", Ana="bs=50")
    game(f"Ana shoot Ork mode=semi hit=5 defence=dodge defend={roll} damage=1,2,4")
    assert lost(game, "Ork") == wounds
    assert f"dodge.{outcome}" in game.outcomes


@pytest.mark.parametrize("defence", ["dodge", "parry"])
def test_there_is_one_reaction_a_round(defence):
    game = melee(Ana="", Brann="", Ork="")
    game(f"Ana attack Ork hit=5 defence={defence} defend=99 damage=1")
    game("Brann shoot Ork hit=5 damage=1")
    assert game.waiting is None
    game("Ork pass", "Ana attack Ork hit=5")
    assert game.waiting == ("Ork", "defence")


def test_declining_keeps_the_reaction():
    game = skirmish(Ana="", Brann="", Ork="")
    game("Ana shoot Ork hit=5 defence=none damage=1", "Brann shoot Ork hit=5")
    assert game.waiting == ("Ork", "defence")
