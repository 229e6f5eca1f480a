import pytest

from tests.inquisitor.duel import ANN_WINS, MISS, duel, points, pressing
from tests.support.games import Game


@pytest.mark.parametrize(
    ("line", "actions", "aside"),
    [
        ("actions=1,3,4,5,6", 3, 0),
        ("aside=2 actions=4,3,4", 2, 2),
        ("aside=3 actions=3,3", 1, 3),
        ("aside=3 actions=4,4", 2, 3),
        ("aside=4", 1, 4),
        ("aside=5", 0, 5),
    ],
)
def test_each_die_of_four_or_more_is_an_action_and_any_roll_gives_one(line, actions, aside):
    game = duel()
    game(f"Bob turn {line}")
    assert game.waiting is None
    assert points(game, "Bob") == (actions, aside)


def test_only_the_dice_not_set_aside_are_asked_for():
    question = duel()("Bob turn aside=2").question
    assert (question.count, question.sides) == (3, 6)


def test_a_single_die_is_kept_if_it_is_typed():
    game = duel()
    step = game("Bob turn aside=4 actions=2")
    assert (step.spare, game.outcomes[-1]) == ((), "one-action.gained")


def test_the_least_action_is_told_apart_from_one_that_was_rolled():
    game = duel()
    game("Bob turn aside=3 actions=1,2")
    assert game.outcomes == ["set-aside.kept", "one-action.gained"]
    game("Bob turn actions=1,2,3,3,4")
    assert game.outcomes == ["action-dice.gained"]


def test_no_more_dice_can_be_set_aside_than_speed_gives():
    game = duel()
    game.refuses("Bob turn aside=6", "speed 5")
    game('Bob turn aside=6 force="stimm"')
    assert points(game, "Bob") == (0, 6)


def test_a_turn_has_no_test_to_modify():
    duel().refuses("Bob turn mod=10", "no test")


def test_unspent_actions_end_with_the_turn_but_dice_set_aside_stay():
    game = duel()
    game("Bob turn aside=5")
    assert points(game, "Ann") == (0, 2)


def test_dice_set_aside_never_pile_up():
    game = duel()
    game("Ann turn aside=1 actions=6,6,1,1")
    assert points(game, "Ann") == (2, 1)


def test_actions_from_before_a_turn_do_not_carry_into_it():
    game = duel(bob="actions=2")
    game("Bob turn aside=5")
    assert points(game, "Bob") == (0, 5)


def test_a_second_turn_begins_a_new_round_in_any_order():
    game = duel()
    seen = []
    for name in ("Cat", "Bob", "Cat", "Ann", "Bob", "Bob"):
        game(f"{name} turn aside=5")
        assert game.state["turn"] == name
        seen.append(game.state["round"])
    assert seen == [1, 1, 2, 2, 2, 3]


def test_a_missing_speed_names_the_line_to_type():
    Game("fight F rules=inquisitor\nadd Ann").refuses("Ann turn", "Ann has no speed")


def test_a_point_comes_from_actions_first_and_then_from_the_dice_set_aside():
    game = pressing()
    left = []
    for _ in range(5):
        game(f"Ann attack Bob {MISS}")
        left.append(points(game, "Ann"))
    assert left == [(2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]
    game.refuses(f"Ann attack Bob {MISS}", "no action or set-aside die")


@pytest.mark.parametrize(
    "line", ["initiate Ann", "move", "stand", "pick-up", 'other "waves"', "stance kind=soft"]
)
def test_dice_set_aside_pay_for_nothing_but_blows_and_defences(line):
    duel(bob="skills=stances").refuses(f"Bob {line}", "no actions left. Dice set aside pay only")


@pytest.mark.parametrize("line", ["move", "stand", "pick-up", 'other "waves"'])
def test_other_things_cost_one_action(line):
    game = duel()
    game(f"Ann {line}")
    assert points(game, "Ann") == (2, 2)


def test_standing_up_ends_being_prone():
    game = duel(ann="prone=yes")
    game("Ann stand")
    assert not game["Ann"]["prone"]


@pytest.mark.parametrize("options", ["", "initiate-cost=0"])
def test_force_lets_through_an_initiation_that_cannot_be_paid_for(options):
    game = duel(bob="aside=0", options=options)
    game(f'Bob initiate Ann force="leaps out" init=90,10 action=attack {MISS}')
    assert game.outcomes[-1] == "to-hit.miss"
    assert points(game, "Bob") == (0, 0)
    assert game.state["turn"] == "Ann"


def test_force_does_not_pay_for_the_opponent():
    game = duel(bob="aside=0")
    game('Ann initiate Bob force="why not" init=10,90')
    assert game.outcomes[-1] == "first-blow.cannot-pay"


def test_a_forced_blow_is_paid_for_if_it_can_be_and_leaves_the_initiative_alone():
    game = duel()
    game(f"{ANN_WINS} action=hold", f'Bob attack Ann force="a parting shot" {MISS}')
    assert points(game, "Bob") == (0, 1)
    assert (game["Ann"]["has-initiative"], game["Bob"]["has-initiative"]) == (True, False)


def test_even_a_spare_action_die_must_be_a_d6():
    duel().refuses("Bob turn aside=5 actions=7", "no face 7")


def test_next_says_when_everyone_has_had_a_turn():
    game = duel()
    game("Bob turn actions=6,6,6,6,6", "next")
    assert game.outcomes[1:] == ["turn.to-come"]
    game("Cat turn actions=6,6,6,6,6", "next")
    assert game.outcomes[1:] == ["turn.all-taken"]
