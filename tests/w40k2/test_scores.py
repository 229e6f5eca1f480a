import pytest

from tests.support.games import Game
from tests.w40k2.duel import asked, duel, hits, scores


def test_the_three_orks_case_holds():
    assert Game.fixture("three-orks").state["round"] == 2


@pytest.mark.parametrize(
    ("ann", "dice"), [("", 1), ("a=3", 3), ("two-weapons=yes", 2), ("a=2 two-weapons=yes", 3)]
)
def test_a_model_rolls_its_attacks_and_one_more_for_a_second_weapon(ann, dice):
    game = duel(ann)
    game("Ann attack Bob")
    assert asked(game) == ("Ann", "dice", dice)


def test_the_score_is_ws_and_the_best_die_and_the_difference_is_the_hits():
    game = duel("ws=5 a=3")
    game("Ann attack Bob Ann.dice=2,5,4 Bob.dice=4")
    assert (scores(game), hits(game)) == ((10, 7), (3, 0))


def test_the_target_may_win_and_the_losers_earlier_hits_are_forgotten():
    game = duel()
    game("Ann attack Bob dice=4,3 wound=1", "round", "Ann attack Bob dice=2,4")
    assert hits(game) == (0, 2)
    assert asked(game) == ("Bob", "wound", 2)


@pytest.mark.parametrize(
    ("dice", "score"), [("6,5,5", 9), ("6,6,2", 10), ("6,6,6", 11), ("5,5,5", 8)]
)
def test_each_six_after_the_first_adds_one(dice, score):
    game = duel("a=3")
    game(f"Ann attack Bob Ann.dice={dice} Bob.dice=2")
    assert game["Ann"]["score"] == score


@pytest.mark.parametrize(("options", "expected"), [("", (9, 9)), ("fumbles=subtract", (6, 6))])
def test_fumbles_change_the_scores_by_the_option_but_not_the_hits(options, expected):
    game = duel("a=3 i=4", "a=2", options)
    game("Ann attack Bob Ann.dice=1,1,5 Bob.dice=1,4")
    assert (scores(game), hits(game)) == (expected, (1, 0))


def test_the_fumbles_option_is_only_read_when_there_is_a_fumble():
    game = duel()
    step = game("Ann attack Bob dice=3,3")
    assert not any(resolved.options for resolved in step.resolutions)


@pytest.mark.parametrize(
    ("ann", "bob", "words", "expected"),
    [
        ("", "", "charge=yes", (7, 6)),
        ("", "", "charge=yes obstacle=yes", (6, 6)),
        ("", "", "higher=Ann", (7, 6)),
        ("", "", "higher=Bob", (6, 7)),
        ("", "", "higher=Ann charge=yes", (8, 6)),
        ("encumbered=yes", "", "", (5, 6)),
        ("", "encumbered=yes", "", (6, 5)),
        ("", "", "mod=-2", (4, 6)),
    ],
)
def test_modifiers_go_on_the_score_of_the_model_they_belong_to(ann, bob, words, expected):
    game = duel(ann, bob)
    game(f"Ann attack Bob dice=3,3 {words}")
    assert scores(game) == expected


@pytest.mark.parametrize(("ann", "expected"), [("i=7", (1, 0)), ("i=1", (0, 1)), ("i=3", (0, 0))])
def test_equal_scores_go_by_initiative_for_one_hit_or_are_a_draw(ann, expected):
    game = duel(ann)
    game("Ann attack Bob dice=3,3 wound=1")
    assert (hits(game), game.waiting) == (expected, None)


def test_initiative_does_not_beat_a_higher_score_and_is_only_needed_for_a_tie():
    game = duel("i=9")
    game("add Cat ws=3 s=3 t=3", "Ann attack Cat dice=3,4 wound=1", "round")
    assert game["Cat"]["hits"] == 1
    game("Ann attack Cat dice=3,3")
    assert game.waiting == ("Cat", "i")


def test_modifiers_that_make_no_sense_are_refused():
    game = duel()
    game("add Cat")
    game.refuses("Ann attack Bob higher=Cat", "not in this fight")
    game.refuses("Ann attack Bob dice=7", "no face 7")


def test_an_obstacle_costs_a_point_even_if_the_charge_was_not_declared():
    game = duel()
    game("Ann attack Bob obstacle=yes dice=3,3 wound=1")
    assert scores(game) == (5, 6)
