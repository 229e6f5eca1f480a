import pytest

from tests.deathzap.units import melee, standing
from tests.support.games import Game


def test_the_golem_retreats_though_it_killed_two_templars():
    game = melee()
    game("Templars attack Golem bouts=3 ma=9,7,2 df=4,2,11")
    assert standing(game, "Templars") == (3, 1, 0)
    assert standing(game, "Golem") == (1, 10, 6)


def test_an_attacker_that_loses_more_retreats():
    game = melee()
    game("Templars attack Golem bouts=2 ma=5,1 df=4,3")
    assert standing(game, "Templars") == (5, 2, 6)
    assert standing(game, "Golem") == (1, 1, 0)


def test_lost_lives_carry_over_but_do_not_count_towards_the_next_retreat():
    game = melee()
    game("Templars attack Mutants ma=5 df=3", "Templars attack Mutants bouts=2 ma=4,1 df=3,3")
    assert standing(game, "Mutants") == (4, 0, 0)
    assert standing(game, "Templars") == (5, 2, 6)


def test_a_retreat_stands_until_that_units_next_combat():
    game = melee()
    game("Templars attack Mutants ma=5 df=3", "Templars attack Golem ma=5 df=3")
    assert game["Mutants"]["retreat"] == 6
    game("Mutants attack Golem ma=5 df=3")
    assert game["Mutants"]["retreat"] == 0


def test_a_unit_that_is_wiped_out_keeps_no_lives_and_does_not_retreat():
    game = melee()
    game("Templars attack Golem bouts=3 ma=10,10,10 df=1,1,1")
    assert standing(game, "Golem") == (0, 0, 0)
    assert game["Golem"]["out"]


def test_every_bout_is_rolled_even_after_enough_to_kill():
    game = melee()
    game("Templars attack Golem bouts=3 ma=10,10,1 df=1,1,5")
    assert game["Templars"]["figures"] == 4


def test_the_arguments_of_the_old_rules_change_nothing():
    game = melee()
    game("Templars attack Mutants bouts=2 targets=9,9 contacts=3,3 blocked=Mutants ma=2,2 df=1,1")
    assert standing(game, "Mutants") == (5, 2, 6)


@pytest.mark.parametrize(
    ("options", "retreats"), [("", (0, 0)), ("draw=attacker", (6, 0)), ("draw=defender", (0, 6))]
)
def test_the_draw_option_says_who_retreats_after_equal_losses(options, retreats):
    game = melee(options)
    game("Templars attack Golem bouts=2 ma=5,1 df=3,3")
    assert (game["Templars"]["retreat"], game["Golem"]["retreat"]) == retreats


def test_a_unit_wiped_out_in_a_draw_does_not_retreat():
    game = melee("draw=defender")
    game("set Golem lost=10", "Templars attack Golem bouts=2 ma=5,1 df=3,3")
    assert standing(game, "Golem") == (0, 0, 0)


def test_a_unit_that_loses_nothing_needs_no_lv():
    game = melee()
    game("add Wraith ma=d8", "Wraith attack Golem ma=5 df=3")
    assert (game.waiting, game["Golem"]["lost"]) == (None, 2)


def test_a_unit_that_is_wiped_out_does_not_hold_its_ground():
    game = melee()
    game("set Templars figures=2 lv=1", "Templars attack Mutants bouts=2 ma=1,5 df=4,2")
    assert game["Templars"]["out"]
    assert "draw.holds" not in game.outcomes


def test_an_argument_of_the_old_rules_is_said_to_have_no_effect():
    game = Game("""
        fight Melee rules=deathzap
        add Reds figures=2 lv=4 ma=d6 df=d6
        add Blues figures=2 lv=4 ma=d6 df=d6
        Reds attack Blues contacts=1 blocked=both ma=4 df=3
    """)
    assert "no use of contacts= or blocked=" in game.last.warnings[0]


def test_lives_beyond_the_last_figure_are_wasted():
    game = melee()
    game("set Mutants figures=1 lost=1", "Templars attack Mutants ma=9 df=2")
    (toll,) = (each for each in game.last.resolutions if each.rule == "casualties")
    # Of the 7 lives, the figure had 2 left to lose.
    assert (toll.details["lives"], toll.sums[0].label, toll.sums[0].total) == (2, "wasted", 5)


def test_lives_short_of_a_figure_are_carried_over():
    game = melee()
    game("Templars attack Mutants ma=9 df=2")
    (toll,) = (each for each in game.last.resolutions if each.rule == "casualties")
    assert (toll.details["lives"], toll.sums[0].label, toll.sums[0].total) == (7, "carried over", 1)


@pytest.mark.parametrize(("healed", "lost"), [(1, 2), (9, 0)])
def test_healing_gives_back_only_lives_that_standing_figures_lost(healed, lost):
    game = melee()
    game("hurt Templars 7", f"heal Templars {healed}")
    assert standing(game, "Templars") == (4, lost, 0)


def test_the_program_attacks_with_every_figure():
    game = melee()
    assert game("auto Templars").line.arguments["bouts"] == 5
