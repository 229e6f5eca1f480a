"""Fate points."""

import pytest

from tests.w40k_rpg.skirmish import lost, skirmish


def test_a_failed_test_is_rerolled_once():
    game = skirmish(Ana="fate=2")
    game("Ana shoot Ork hit=80,81 fate=yes")
    assert (game.waiting, game["Ana"]["fate"], game.outcomes[-1]) == (None, 1, "to-hit.miss")


def test_a_point_is_kept_unless_the_line_spends_it():
    game = skirmish(Ana="fate=2")
    game("Ana shoot Ork hit=80")
    assert (game.waiting, game["Ana"]["fate"]) == (None, 2)


def test_a_reroll_undoes_a_jam_and_spends_no_more_ammunition():
    game = skirmish(Ana="fate=1 clip=5")
    game("Ana shoot Ork hit=99,50 fate=yes")
    assert (game["Ana"]["jammed"], game["Ana"]["clip"]) == (False, 4)


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("Ana shoot Ork hit=5 defence=dodge defend=90,50", "dodge.made"),
        ("Ana suppress Ork hit=90 pinning=90,20", "pinning.steady"),
        ("test Ork wp test=90,40", "called-test.passed"),
    ],
)
def test_any_test_may_be_rerolled(line, outcome):
    game = skirmish(Ork="fate=1")
    game(f"{line} fate=yes")
    assert (outcome in game.outcomes, game["Ork"]["fate"]) == (True, 0)


def test_a_bonus_is_for_one_test():
    game = skirmish(Ana="fate=1")
    game("Ana fate buy=bonus", "Ana shoot Ork hit=51")
    assert game.needed("hit") == [50]
    game("test Ana bs")
    assert game.needed("test") == [40]


def test_wounds_come_back_but_not_critical_damage():
    game = skirmish(Ana="fate=1 wounds=0 critical=2")
    game("Ana fate buy=wounds healing=4")
    assert (lost(game, "Ana"), game["Ana"]["critical"], game["Ana"]["fate"]) == (26, 2, 0)


@pytest.mark.parametrize(
    ("options", "state", "bought", "field", "value"),
    [
        ("", "stunned=yes", "unstun", "stunned", False),
        ("", "fatigue=2", "fatigue", "fatigue", 0),
        ("fate-rests=one", "fatigue=2", "fatigue", "fatigue", 1),
        ("", "", "initiative", "initiative", 15),
    ],
)
def test_what_else_a_point_buys_out_of_turn(options, state, bought, field, value):
    game = skirmish(options, Ork=f"fate=1 {state}")
    game(f"Ork fate {bought}")
    assert game["Ork"][field] == value


@pytest.mark.parametrize(("ana", "fault"), [("", "no fate"), ("fate=1", "not stunned")])
def test_a_point_is_not_wasted(ana, fault):
    skirmish(Ana=ana).refuses("Ana fate buy=unstun", fault)


@pytest.mark.parametrize(
    ("ana", "dice", "left"), [("wp=40", "40", 1), ("wp=0", "40", 1), ("wp=1", "40,40", 0)]
)
def test_no_point_is_spent_on_a_pass_or_on_a_hopeless_test(ana, dice, left):
    game = skirmish(Ana=f"fate=1 {ana}")
    game(f"test Ana wp test={dice} fate=yes")
    assert game["Ana"]["fate"] == left


def test_the_last_points_bonus_is_used_up_by_any_test():
    game = skirmish(Ana="fate=1")
    game("Ana fate buy=bonus", "test Ana wp test=50", "expect Ana fated=no")


def test_a_purchase_costs_one_point():
    skirmish(Ana="fate=3")("Ana fate buy=bonus", "expect Ana fate=2")


def test_the_referee_may_grant_what_no_point_pays_for():
    skirmish()('Ana fate buy=bonus force="a blessing"', "expect Ana fate=0 fated=yes")


def test_the_unhurt_buy_no_wounds():
    skirmish(Ana="fate=1").refuses("Ana fate buy=wounds", "lost no wounds")
