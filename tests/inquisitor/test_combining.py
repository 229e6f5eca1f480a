"""What a combined stance needs, and what becomes of unspent actions."""

import pytest

from tests.inquisitor.duel import ANN_WINS, BOB_WINS, MISS, duel, points, pressing

COMBINED = "Ann stance kind=soft combined=yes"


@pytest.mark.parametrize(
    "before",
    [
        ["Ann turn aside=5"],
        ["Ann move", "Bob turn aside=5"],
        ["Ann move", "Ann move", f"{ANN_WINS} action=attack {MISS}"],
        ["Ann move", "Ann move", "Ann move", COMBINED],
    ],
)
def test_a_combined_stance_needs_an_action_that_leaves_the_weapon_free(before):
    game = duel("skills=stances")
    game(*before)
    game.refuses(COMBINED, "no action")


@pytest.mark.parametrize(("between", "left"), [([], 1), (["Ann move"], 1)])
def test_a_stance_is_free_with_a_move_but_not_with_a_blow(between, left):
    game = duel("skills=stances")
    game(COMBINED, *between, f"{ANN_WINS} action=attack {MISS}")
    assert points(game, "Ann") == (left, 2)


def test_one_action_cannot_pay_for_a_stance_and_a_blow():
    game = duel("skills=stances")
    game("set Ann actions=1", COMBINED)
    game.refuses(ANN_WINS, "only one action for both")


@pytest.mark.parametrize(("options", "aside"), [("", 2), ("unspent=aside", 4)])
def test_unspent_actions_are_lost_or_set_aside(options, aside):
    game = duel(options=options)
    game("Ann move", "Bob turn aside=5")
    assert points(game, "Ann") == (0, aside)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        (f"{BOB_WINS} mod=10 action=hold", "mod= has no effect"),
        (f"{ANN_WINS} mod=10 action=hold", "mod= has no effect"),
        ("Ann stand", "not prone"),
        ("Ann pick-up", "already has the weapon"),
    ],
)
def test_what_has_no_effect_says_so(line, warning):
    game = duel()
    game(line)
    assert warning in " ".join(game.last.warnings)


@pytest.mark.parametrize(
    ("ann", "before", "left"),
    [
        ("", [], 3 - 1),
        ("", ["Ann move"], 2),
        ("hands=2", ["Ann move"], 2),
        ("", ['Ann other "opens the door" hands=yes'], 2),
        ("hands=2", ['Ann other "opens the door" hands=yes'], 2 - 1),
    ],
)
def test_a_stance_that_finds_no_action_to_combine_with_takes_an_unspent_one(ann, before, left):
    game = duel(f"skills=stances {ann}", options="unspent=aside")
    game(*before, "Ann stance kind=aggressive combined=yes", "Bob turn aside=5")
    assert points(game, "Ann") == (0, 2 + left)


@pytest.mark.parametrize(("moves", "aside"), [(1, 4), (3, 2)])
def test_next_ends_the_turn_and_sets_aside_what_is_unspent(moves, aside):
    game = duel(options="unspent=aside")
    game(*["Ann move"] * moves, "next")
    assert points(game, "Ann") == (0, aside)


def test_a_set_aside_die_pays_for_the_blow_when_the_last_action_goes_on_the_stance():
    game = pressing(ann="skills=stances")
    game("set Ann actions=1", "Ann stance soft combined", "set Ann has-initiative=yes")
    game("Ann attack Bob defence=none hit=90")
    assert points(game, "Ann") == (0, 1)


def test_a_stance_that_is_dropped_is_no_longer_to_be_paid_for():
    game = pressing(ann="skills=stances")
    game("Ann stance soft combined", "Ann stance none", "set Ann has-initiative=yes")
    game("Ann attack Bob defence=none hit=90")
    assert points(game, "Ann") == (2, 2)
