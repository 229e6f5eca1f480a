import pytest

from tests.w40k2.duel import asked, duel, profile

DRAW = "dice=3,3"


@pytest.fixture
def game():
    game = duel("w=20")
    game(*(f"add {name} side=red {profile()}" for name in ("Cat", "Dan", "Eve")))
    return game


def test_the_fourth_to_fight_has_three_more_dice_and_plus_three(game):
    game(f"Bob attack Ann {DRAW}", "Cat attack Ann dice=2,2,3", "Dan attack Ann dice=2,2,2,4")
    game("Eve attack Ann")
    assert asked(game) == ("Eve", "dice", 4)
    game.fight.answer("2,2,2,2")
    assert asked(game) == ("Ann", "dice", 1)
    game.fight.answer("5")
    assert (game["Eve"]["score"], game["Ann"]["score"]) == (8, 8)


def test_it_makes_no_difference_who_is_typed_first(game):
    game(f"Ann attack Bob {DRAW}", "Ann attack Cat Ann.dice=3 Cat.dice=2,2")
    assert (game["Cat"]["score"], game["Ann"]["score"], game.waiting) == (6, 6, None)


def test_a_new_round_starts_the_count_again(game):
    assert game.state["round"] == 1
    game(f"Bob attack Ann {DRAW}", "round", f"Cat attack Ann {DRAW}", "Ann attack Bob dice=3,2,2")
    assert (game.state["round"], game["Cat"]["score"], game.waiting) == (2, 6, None)


def test_two_models_fight_each_other_once_a_round(game):
    game(f"Bob attack Ann {DRAW}")
    for line in ("Bob attack Ann", "Ann attack Bob", "Ann break-off Bob"):
        game.refuses(line, "already fought this round")


def test_the_referee_may_force_a_second_fight(game):
    game(f"Bob attack Ann {DRAW}", 'Bob attack Ann force="a psychic power"')
    assert game.waiting == ("Bob", "dice")
