"""What is said of a combat agrees with what happened in it."""

import pytest

from tests.deathzap.units import melee


def terms(game, label):
    """The rule and the value of each term, in each of the last step's sums with that label."""
    sums = (total for resolved in game.last.resolutions for total in resolved.sums)
    return [[(t.rule, t.value) for t in total.terms] for total in sums if total.label == label]


def test_each_loser_is_said_to_back_away_or_to_die_and_the_toll_is_counted():
    game = melee("melee=figure")
    game("Templars attack Mutants bouts=3 ma=5,6,9 df=3,3,3")
    assert game.outcomes[1::2] == ["backing-away.backs", "figure-lives.dies", "figure-lives.dies"]
    assert "2 killed, 1 standing wounded" in game.told
    values = [[value for _, value in each] for each in terms(game, "lives left")]
    assert values == [[3, -2], [3, -3], [3, -6]]


@pytest.mark.parametrize(
    ("setting", "rule"),
    [
        ("figures=2 lost=1", "sharing-out"),
        ("figures=1 lost=1", "figure-lives"),
        ("figures=2 lost-by-figure=1,0", "figure-lives"),
    ],
)
def test_lives_lost_before_cite_our_reading_only_when_it_shared_them_out(setting, rule):
    game = melee("melee=figure")
    game(f"set Mutants {setting}", "Templars attack Mutants ma=4 df=3")
    assert terms(game, "lives left")[0][1] == (rule, -1)


def test_lives_are_listed_by_figure_only_while_the_list_is_true_and_tells_something():
    game = melee("melee=figure")
    game("Templars attack Golem ma=4 df=3", "Templars attack Mutants ma=9 df=3")
    assert game["Golem"]["lost-by-figure"] == game["Mutants"]["lost-by-figure"] == ""
    game("Templars attack Mutants targets=2 ma=4 df=3", "set Mutants lv=4")
    assert game["Mutants"]["lost-by-figure"] == "0,1,0,0"
    game("set Mutants lost=0")
    assert game["Mutants"]["lost-by-figure"] == ""


def test_a_bout_is_told_in_one_line():
    game = melee()
    game("Templars attack Mutants ma=8 df=2")
    assert "Bout 1 costs Mutants 6 lives: margin 6 = attack d10 8 - defence d6 2" in game.told
    assert "carried over" not in game.told
