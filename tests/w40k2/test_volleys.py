"""A squad's volley. The Marines have BS 4, and their boltguns wound an Ork on a 4."""

import pytest

from tests.support.games import Game
from tests.w40k2.duel import asked

MARINE = "side=blue squad=Tactical ws=4 bs=4 s=4 t=4 i=4 ld=8 save=3+"
ORK = "side=red squad=Boyz ws=3 bs=3 s=3 t=4 i=2 ld=7"


def battle(*lines, gun="boltgun"):
    game = Game(f"""
        fight Volleys rules=w40k2
        add Sergeant {MARINE} gear="chainsword, bolt pistol"
        add Marine count=4 {MARINE} gear="{gun}"
        add Nob {ORK} gear="bolt pistol"
        add Ork count=5 {ORK} gear="bolt pistol"
    """)
    if lines:
        game(*lines)
    return game


def dead(game):
    return [name for name, fields in game.state["fighters"].items() if fields["out"]]


def test_like_guns_roll_one_handful_to_hit_and_one_to_wound():
    game = battle("Tactical volley Boyz range=20")
    assert (asked(game), game.needed("hit")) == (("Marine 1", "hit", 4), [3])
    game.fight.answer("hit=2,3,4,6")
    assert asked(game) == ("Marine 1", "wound", 3)
    game.fight.answer("wound=3,4,6")
    assert (game.waiting, dead(game)) == (None, ["Ork 1", "Ork 2"])


def test_like_targets_save_together():
    game = battle("Boyz volley Tactical range=12 hit=1,2,3,4,5,6 wound=4,5,6")
    assert (asked(game), game.needed("save")) == (("Marine 1", "save", 3), [4])
    game.fight.answer("save=4,3,1")
    assert dead(game) == ["Marine 1", "Marine 2"]


def test_each_kind_of_gun_has_its_own_roll_and_fires_at_those_who_are_left():
    game = battle("Tactical volley Boyz range=10 hit=2,1,1,1,3 wound=4,4")
    assert (game.needed("hit"), dead(game)) == ([2, 3], ["Ork 1", "Ork 2"])


@pytest.mark.parametrize("unlike", ["bs=3", "boltgun.weapon-s=5", "sustained=1"])
def test_a_model_that_differs_fires_by_itself(unlike):
    game = battle(f"set Marine 2 {unlike}", "Tactical volley Boyz range=20")
    assert asked(game) == ("Marine 1", "hit", 3)


@pytest.mark.parametrize(
    "unlike",
    [
        "set Ork 3 t=5",
        "set Ork 3 save=4+",
        "set Ork 3 w=2 wounds=2",
        "set Ork 3 field=4+",
        "condition Ork 3 warded save+=1",
    ],
)
def test_a_target_that_differs_is_rolled_for_by_itself(unlike):
    game = battle(unlike, "Tactical volley Boyz range=20 hit=3,3,3,3")
    assert asked(game) == ("Marine 1", "wound", 2)


def test_a_list_of_targets_keeps_its_order_and_hits_go_round_again():
    game = battle("set Nob w=3 wounds=3")
    game("Tactical volley Nob,Ork 5 range=20 hit=3,3,3,1 wound=4,4,1")
    assert (game["Nob"]["wounds"], dead(game)) == (1, [])


def test_like_targets_pool_more_hits_than_there_are_models():
    game = battle("Tactical volley Ork 5,Ork 4 range=20 hit=3,3,3,3 wound=1,1,4,1")
    assert dead(game) == ["Ork 5"]


def test_a_need_of_7_takes_the_sixes_again():
    game = battle("Tactical volley Boyz range=20 mod=-4 hit=6,5,6,6,3,4,6")
    assert (game.needed("hit"), asked(game)) == ([6, 4], ("Marine 1", "wound", 2))


def test_each_gun_that_hits_rolls_its_own_sustained_fire():
    game = battle("Tactical volley Boyz range=20 hit=3,3,1,1 sustained=5,6", gun="storm bolter")
    assert asked(game) == ("Marine 1", "wound", 3)
    assert [game[f"Marine {n}"].get("jams") for n in (1, 2)] == [None, 1]


@pytest.mark.parametrize(
    "hindrance",
    [
        "Marine 4 shoot Nob hit=1",
        "set Marine 4 jams=1",
        "set Marine 4 unseen=yes",
        "set Marine 4 weapon-range=6/19",
        "set Marine 4 weapon-range=none",
        "hurt Marine 4 1",
        "Marine 4 follow-up Nob",
    ],
)
def test_those_who_cannot_fire_are_left_out(hindrance):
    game = battle(hindrance, "Tactical volley Boyz range=20")
    assert asked(game) == ("Marine 1", "hit", 3)


def test_part_of_a_squad_may_fire_and_then_the_rest():
    game = battle("Tactical volley Boyz range=8 firers=3 hit=1,1,1")
    game.refuses("Tactical volley Boyz firers=3", "Only 2")
    game("Tactical volley Boyz range=8 hit=1,1")
    game.refuses("Tactical volley Boyz", "5 already fired")
    game("Tactical volley Boyz range=20 force=overwatch")
    assert asked(game) == ("Marine 1", "hit", 4)


def test_with_leaves_out_those_who_lack_that_gun():
    game = battle("Marine 2 volley Boyz range=8 with=boltgun hit=1,1,1,1")
    assert game.waiting is None


def test_a_group_of_targets_leaves_out_the_dead_and_the_unseen():
    game = battle("hurt Ork 1 1", "set Ork 2 unseen=yes")
    game("Tactical volley red range=20 hit=3,3,1,1 wound=4,4")
    assert dead(game) == ["Ork 1", "Ork 3", "Ork 4"]


def test_a_volley_passes_over_a_target_who_is_already_dead():
    game = battle("hurt Ork 1 1", "Tactical volley Ork 1 Ork 2 range=20 hit=3,1,1,1 wound=4")
    assert dead(game) == ["Ork 1", "Ork 2"]
    game.refuses("Boyz volley Ork 1", "out of the fight")


def test_a_squad_is_told_what_it_can_do():
    battle().refuses("Tactical shoot Boyz", "`volley`")


def test_a_break_test_is_awaited_until_it_is_taken():
    game = battle("hurt Ork 1,Ork 2 1")
    assert game["Nob"]["awaiting-test"]
    game("test Boyz ld test=3,4", "round")
    assert not game["Nob"]["awaiting-test"]
    assert "took no break test" not in game.told


def test_a_forgotten_break_test_is_pointed_out():
    game = battle("hurt Ork 1,Ork 2 1", "round")
    assert "Boyz took no break test" in game.told
    assert not game["Nob"]["awaiting-test"]


def test_a_model_killed_by_hurt_is_dead():
    assert "dead" in battle("hurt Ork 1 1").told


def test_every_die_is_a_d6_and_the_saves_are_counted():
    game = battle("Boyz volley Tactical range=12 mod=-3")
    for reply in ("hit=6,6,6,1,1,1", "hit=4,4,4", "wound=4,4,4", "save=4,4,1"):
        assert game.last.question.sides == 6
        game.fight.answer(reply)
    assert "Armour saves 2 wounds" in game.told


@pytest.mark.parametrize(("firers", "rolls"), [(4, [2]), (5, [2, 3])])
def test_firers_counts_across_the_kinds_of_gun(firers, rolls):
    game = battle(f"Tactical volley Boyz range=10 firers={firers} hit=1,1,1,1")
    assert game.needed("hit") == rolls


def test_the_other_guns_hold_fire_once_no_target_is_left():
    game = battle("Tactical volley Ork 1 range=10 hit=2,1,1,1 wound=4")
    assert (game.waiting, dead(game)) == (None, ["Ork 1"])


def test_saves_on_two_dice_are_not_pooled():
    game = battle("set Boyz save=3+/2d6", "Tactical volley Boyz range=20 hit=3,3,1,1")
    assert asked(game) == ("Marine 1", "wound", 1)


@pytest.mark.parametrize(("firers", "has_credit"), [(1, True), (2, False)])
def test_only_a_lone_firer_has_the_credit_for_a_kill(firers, has_credit):
    game = battle(f"Tactical volley Boyz range=20 firers={firers} hit=3,1 wound=4")
    (death,) = (each for each in game.last.resolutions if each.rule == "death")
    assert (death.who is not None) is has_credit


def test_it_says_how_many_do_not_fire():
    assert "Not firing: 1 out of range" in battle("Tactical volley Boyz range=20").told
