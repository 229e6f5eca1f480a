import pytest

from tests.deathzap.units import melee, standing


@pytest.fixture
def game():
    return melee("melee=figure")


def test_lives_beyond_a_figures_lv_are_wasted(game):
    game("Templars attack Mutants bouts=3 ma=5,7,9 df=3,3,3")
    assert standing(game, "Mutants") == (3, 2, 1)
    assert game["Mutants"]["lost-by-figure"] == "2,0,0"


def test_a_defender_that_backs_away_ends_its_bouts(game):
    game("Templars attack Golem bouts=3 ma=7,1,1 df=4,12,12")
    assert standing(game, "Golem") == (1, 5, 1)
    assert standing(game, "Templars") == (5, 0, 0)
    assert game.outcomes.count("backing-away.unfought") == 2


def test_a_defender_that_dies_ends_its_own_bouts_only(game):
    game("Templars attack Mutants bouts=3 targets=1,1,2 ma=5,4 df=3,3")
    assert standing(game, "Mutants") == (4, 1, 1)


def test_attackers_who_have_lost_no_longer_help(game):
    # 1 + 2 loses to 4, 1 + 1 loses to 6, and 7 alone beats 4.
    game("Templars attack Golem bouts=3 ma=1,1,7 df=4,6,4")
    assert standing(game, "Templars") == (4, 1, 1)
    assert standing(game, "Golem") == (1, 3, 1)


def test_targets_start_again_when_the_defenders_run_out(game):
    # Figure 1 is attacked by the first and the third, so 3 + 1 beats 3; then 4 beats 2.
    game("set Mutants figures=2", "Templars attack Mutants bouts=3 ma=3,4 df=3,2")
    assert game["Mutants"]["lost-by-figure"] == "1,2"


def test_the_defender_adds_contacts_and_ties_are_judged_after_them(game):
    game("Templars attack Mutants bouts=2 contacts=0,2 ma=4,5,3 df=3,3,3")
    assert game["Mutants"]["lost-by-figure"] == "1,0,0,0,0"
    assert game["Templars"]["lost-by-figure"] == "0,2,0,0,0"


def test_each_figure_keeps_its_own_lost_lives(game):
    game("Templars attack Mutants targets=2 ma=5 df=3", "Templars attack Mutants ma=5 df=3")
    assert standing(game, "Mutants") == (5, 4, 1)
    game("Templars attack Mutants targets=2 ma=4 df=3")
    assert standing(game, "Mutants") == (4, 2, 0)


def test_a_figures_lost_lives_add_up(game):
    game("Templars attack Golem ma=5 df=3", "Templars attack Golem ma=7 df=3")
    assert game["Golem"]["lost"] == 6


def test_the_survivors_are_numbered_afresh(game):
    game("Templars attack Mutants bouts=2 ma=9,5 df=3,3")
    assert game["Mutants"]["lost-by-figure"] == "2,0,0,0"
    game.refuses("Templars attack Mutants targets=5", "no figure 5 in Mutants")
    game("Templars attack Mutants targets=4 ma=4 df=3")
    assert game["Mutants"]["lost-by-figure"] == "2,0,0,1"


def test_only_the_blocked_units_losers_die(game):
    game("Templars attack Mutants bouts=2 blocked=Mutants ma=4,2 df=3,3")
    assert standing(game, "Mutants") == (4, 0, 0)
    assert standing(game, "Templars") == (5, 1, 1)


def test_a_blocked_attacker_dies_too(game):
    game("Golem attack Templars blocked=Golem ma=2 df=3")
    assert game["Golem"]["out"]


def test_a_winners_retreat_is_cleared(game):
    game("Templars attack Golem ma=5 df=3", "Templars attack Golem ma=2 df=3")
    assert standing(game, "Golem") == (1, 2, 0)


def test_lives_that_the_referee_sets_are_shared_out_from_figure_1(game):
    game("Templars attack Mutants targets=5 ma=4 df=3", "set Mutants lost=3")
    game("Templars attack Mutants targets=3 ma=4 df=3")
    assert game["Mutants"]["lost-by-figure"] == "2,1,1,0,0"


def test_the_referee_may_say_which_figures_are_hurt(game):
    game("set Mutants lost-by-figure=0,2", "add Beasts figures=2 lv=3 lost-by-figure=1,2")
    assert (game["Mutants"]["lost"], game["Beasts"]["lost"]) == (2, 3)
    game("Templars attack Mutants targets=2 ma=4 df=3")
    assert standing(game, "Mutants") == (4, 0, 0)


def test_a_ruling_for_the_new_rules_pools_what_the_figures_have_lost(game):
    game("Templars attack Mutants bouts=2 ma=5,5 df=3,3", "ruling melee=unit")
    game("Templars attack Mutants ma=2 df=3")
    assert standing(game, "Mutants") == (4, 1, 0)
    assert not game["Mutants"]["lost-by-figure"]


@pytest.mark.parametrize("units", ["both", "Templars,Mutants", "mut,temp"])
def test_both_units_may_be_blocked(game, units):
    game(f"Templars attack Mutants bouts=2 blocked={units} ma=4,2 df=3,3")
    assert (game["Templars"]["figures"], game["Mutants"]["figures"]) == (4, 4)


def test_any_target_beyond_the_last_figure_is_refused():
    melee("melee=figure").refuses("Templars attack Mutants bouts=2 targets=1,6", "no figure 6")


def test_a_unit_called_both_is_the_only_one_blocked():
    game = melee("melee=figure")
    game("set Mutants name=Both", "Templars attack Both blocked=both ma=1 df=2")
    assert standing(game, "Templars") == (5, 1, 1)
