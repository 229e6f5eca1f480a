"""The qualities that follow a hit, and the conditions that they leave. Ork has T 30 and Ag 50."""

import pytest

from tests.w40k_rpg.skirmish import lost, melee, skirmish

FIRST, LATER = "", "edition=only-war"


def struck(options, quality, line, ork=""):
    game = skirmish(options, Ana=f"qualities={quality}", Ork=ork)
    game(f"Ana shoot Ork defence=none {line}")
    assert game.waiting is None
    return game


def rounds_stunned(game):
    return game.state["conditions"].get("Ork", {}).get("stunned")


@pytest.mark.parametrize(("dice", "wounds"), [("test=20", 2), ("test=21 toxin=6", 8)])
def test_toxic_is_five_off_for_each_point_and_is_not_reduced(dice, wounds):
    game = struck(FIRST, "toxic", f"hit=35 damage=4 {dice}", "armour=2")
    assert (game.needed("test"), lost(game, "Ork")) == ([20], wounds)


@pytest.mark.parametrize("quality", ["toxic", "shocking"])
def test_a_hit_that_does_not_hurt_asks_no_test(quality):
    assert struck(FIRST, quality, "hit=35 damage=2", "armour=2").needed("test") == []


def test_later_toxic_is_tested_once_as_the_victims_turn_ends():
    game = struck(LATER, "toxic(2)", "hit=35 damage=4")
    game("Ork pass test=11 toxin=6")
    assert (game.needed("test"), lost(game, "Ork"), game["Ork"]["envenomed"]) == ([10], 10, False)


@pytest.mark.parametrize(("roll", "rounds"), [(50, None), (51, 3)])
def test_shocking_is_easier_in_armour_and_stuns_for_half_the_damage(roll, rounds):
    game = struck(FIRST, "shocking", f"hit=35 damage=7 test={roll}", "armour=2")
    assert rounds_stunned(game) == rounds


def test_later_shocking_tires_and_stuns_for_half_the_degrees():
    game = struck(LATER, "shocking", "hit=35 damage=7 test=50")
    assert (game["Ork"]["fatigue"], rounds_stunned(game)) == (1, 2)


def test_concussive_is_ten_off_for_each_degree():
    game = struck(FIRST, "concussive", "hit=20 damage=7 test=90")
    assert (game.needed("test"), rounds_stunned(game), game["Ork"]["prone"]) == ([10], 1, False)


@pytest.mark.parametrize(("damage", "prone"), [(3, False), (4, True)])
def test_later_concussive_stuns_by_degrees_and_floors(damage, prone):
    game = struck(LATER, "concussive(1)", f"hit=35 damage={damage} test=45")
    assert (rounds_stunned(game), game["Ork"]["prone"]) == (3, prone)


def test_a_short_stun_does_not_cut_a_long_one():
    game = skirmish(Ana="qualities=concussive")
    game("condition Ork stunned rounds=4", "Ana shoot Ork hit=60 damage=1 test=90")
    assert rounds_stunned(game) == 4


def test_a_flamer_catches_all_who_fail_and_sets_the_hurt_alight():
    game = skirmish("apart=nearby", Ana="qualities=flame clip=3", Ork="armour=2", Grot="")
    game("Ana sweep Ork Grot Ork.test=51,51 Grot.test=50 defence=none damage=6")
    assert (lost(game, "Ork"), lost(game, "Grot"), game["Ana"]["clip"]) == (4, 0, 2)
    game("Ork pass ongoing=8")
    assert lost(game, "Ork") == 4 + 8 - 3


def test_later_flame_rolls_to_hit_and_may_ignite_without_hurting():
    game = struck(LATER, "flame", "hit=35 damage=1 test=51", "armour=4")
    assert (lost(game, "Ork"), game.state["conditions"]["Ork"]) == (0, {"on fire": None})


@pytest.mark.parametrize(("die", "jammed"), [(8, False), (9, True)])
def test_spray_passes_cover_and_jams_on_a_nine(die, jammed):
    game = struck(LATER, "spray", f"test=51 damage={die}", "cover=8")
    assert (lost(game, "Ork"), game["Ana"]["jammed"]) == (die, jammed)


def test_only_a_cone_sweeps():
    skirmish().refuses("Ana sweep Ork", "no cone")


@pytest.mark.parametrize(("options", "needed"), [(FIRST, 50), (LATER, 30)])
def test_a_snare_holds_until_an_escape(options, needed):
    game = struck(options, "snare(2)", f"hit=35 damage=1 test={needed + 1}")
    game.refuses("Ork close-on Ana", "snared")
    game(f"Ork escape test={needed}")
    assert (game.needed("test"), game["Ork"]["snared"]) == ([needed], False)


def test_one_who_is_stunned_by_overwatch_does_not_move():
    game = skirmish(Ana="qualities=concussive")
    game("Ana overwatch")
    game("Ork close-on Ana overwatch=yes hit=20 defence=none damage=1 test=90 pinning=1")
    assert game["Ork"]["ranges.Ana"] == "far"


def test_the_stunned_are_easier_to_hit_cannot_react_and_lose_the_turn():
    game = skirmish()
    game("condition Ork stunned rounds=1", "Ana aim", "Ana shoot Ork hit=70 damage=4")
    assert (game.waiting, lost(game, "Ork")) == (None, 4)
    game.refuses("Ork aim", "stunned")
    game("Ana aim")
    assert not game["Ork"]["stunned"]


@pytest.mark.parametrize(("line", "needed"), [("attack", 50), ("shoot", 30)])
def test_the_prone(line, needed):
    game = melee(Ork="prone=yes")
    game(f"Ana {line} Ork hit=5 defence=dodge defend=1")
    assert (game.needed("hit"), game.needed("defend")) == ([needed], [30])
    game("Ork stand")
    assert (game["Ork"]["prone"], game["Ork"]["half-actions"]) == (False, 1)


@pytest.mark.parametrize(("roll", "out"), [(10, True), (11, False)])
def test_blood_loss(roll, out):
    game = skirmish(Ana="blood-loss=yes")
    game(f"Ana aim bleeding={roll}")
    assert game["Ana"]["out"] is out


def test_a_long_stun_replaces_a_short_one_but_not_one_with_no_end():
    game = skirmish(Ana="qualities=shocking")
    game("condition Ork stunned rounds=1", "Ana shoot Ork hit=60 damage=6 test=90")
    assert rounds_stunned(game) == 3
    game = struck(FIRST, "shocking", "hit=60 damage=6 test=90", "stunned=yes")
    assert (game["Ork"]["stunned"], rounds_stunned(game)) == (True, None)


def test_a_later_shock_can_tire_a_victim_out():
    assert struck(LATER, "shocking", "hit=35 damage=7 test=50", "fatigue=3")["Ork"]["out"]


def test_later_toxic_needs_a_wound():
    assert not struck(LATER, "toxic(2)", "hit=35 damage=2", "armour=2")["Ork"]["envenomed"]


def test_a_toxin_that_has_run_its_course_does_not_strengthen_the_next():
    game = struck(LATER, "toxic(2)", "hit=35 damage=4")
    game("Ork pass test=1", "set Ana qualities=toxic(0)")
    game("Ana shoot Ork defence=none hit=35 damage=4", "Ork pass test=1")
    assert game.needed("test") == [30]


@pytest.mark.parametrize("dice", ["test=51 damage=2", "test=51,50 damage=3"])
def test_one_who_is_unhurt_or_agile_does_not_catch_fire(dice):
    game = struck(FIRST, "flame", dice, "armour=2")
    assert "Ork" not in game.state["conditions"]


@pytest.mark.parametrize(("roll", "snared"), [(30, False), (31, True)])
def test_a_later_snare_is_avoided_at_minus_10_for_each_point(roll, snared):
    assert struck(LATER, "snare(2)", f"hit=35 damage=1 test={roll}")["Ork"]["snared"] is snared


def test_a_cone_has_no_called_shot_and_no_more_reach_than_a_gun():
    skirmish(Ana="qualities=flame").refuses("Ana shoot Ork location=head", "cone")
    skirmish(Ana="qualities=flame range=7").refuses("Ana sweep Ork", "too short")


def test_a_stunned_watcher_does_not_fire():
    game = skirmish()
    game("Ana overwatch", "set Ana stunned=yes", "Ork close-on Ana")
    assert (game.waiting, game["Ork"]["ranges.Ana"]) == (None, "nearby")


def test_one_who_is_snared_by_overwatch_does_not_move():
    game = skirmish(Ana="qualities=snare")
    game("Ana overwatch")
    game("Ork close-on Ana overwatch=yes hit=20 defence=none damage=1 test=90 pinning=1")
    assert game["Ork"]["ranges.Ana"] == "far"


def test_an_old_snare_does_not_hinder_the_next_escape():
    game = struck(LATER, "snare(2)", "hit=35 damage=1 test=90")
    game("Ork escape test=1", "Ana pass", "set Ork snared=yes", "Ork escape test=1")
    assert game.needed("test") == [50]


@pytest.mark.parametrize(("mod", "needed"), [("", 50), ("mod=10", 40)])
def test_only_the_lines_modifier_comes_off_the_test_against_a_cone(mod, needed):
    assert struck(LATER, "spray", f"test=1 {mod}").needed("test") == [needed]


def test_a_cone_counts_as_being_shot_at():
    game = struck(FIRST, "flame", "test=1", "pinned=yes")
    game("Ork pass pinning=99")
    assert game.needed("pinning") == [40]


def test_the_dead_take_no_test():
    assert struck(FIRST, "toxic", "hit=35 damage=9", "wounds=0").needed("test") == []
