import pytest

from tests.w40k2.duel import duel, profile

KILLS_BOB = "Ann attack Bob Ann.dice=6 Bob.dice=2,2 wound=4,4,4,4"


@pytest.fixture
def game():
    game = duel()
    game(f"add Cat side=red {profile()}", f"add Dan side=blue {profile()}")
    return game


def test_a_model_whose_opponents_are_dead_moves_two_inches_once(game):
    game(KILLS_BOB, "Ann follow-up")
    assert game["Ann"]["moved"] == 2
    game.refuses("Ann follow-up", "already followed up")


def test_a_model_whose_opponent_a_friend_killed_follows_up_too(game):
    game("Dan attack Bob dice=3,3", "Ann attack Bob dice=6,6,2 wound=4,4,4,4,4,4", "Dan follow-up")
    assert game["Dan"]["moved"] == 2


def test_a_model_with_an_opponent_standing_cannot_follow_up(game):
    game("Cat attack Ann dice=3,3", KILLS_BOB)
    game.refuses("Ann follow-up", "still fighting Cat")
    game('Ann follow-up force="Cat was pulled away"')
    assert game["Ann"]["moved"] == 2


def test_last_rounds_opponent_is_still_in_contact_but_an_earlier_one_is_not(game):
    game("Cat attack Ann dice=3,3", "round", KILLS_BOB)
    game.refuses("Ann follow-up", "still fighting Cat")
    game.fight.undo()
    game("round", KILLS_BOB, "Ann follow-up")
    assert game["Ann"]["moved"] == 2


def test_a_model_that_has_not_fought_this_round_may_follow_up(game):
    game(KILLS_BOB, "Dan follow-up", "round", "Ann follow-up")
    assert game["Dan"]["moved"] == game["Ann"]["moved"] == 2


def test_the_one_left_behind_may_follow_up_but_not_the_one_who_fled(game):
    game("Bob break-off Ann dice=6,2")
    game.refuses("Ann follow-up", "still fighting Bob")
    game("Bob fall-back distance=1,1", "Ann follow-up")
    game.refuses("Bob follow-up", "broke off this round")


def test_one_who_broke_off_cannot_follow_up_even_if_the_opponent_dies(game):
    game("Ann break-off Bob dice=6,2", "set Bob wounds=0")
    game.refuses("Ann follow-up", "broke off this round")


def test_following_up_into_an_enemy_means_a_fight_next_round_without_a_charge(game):
    game(KILLS_BOB, "Ann follow-up Cat")
    game.refuses("Ann attack Cat", "fight next round")
    game.refuses("Cat attack Ann", "fight next round")
    game("round")
    game.refuses("Ann attack Cat charge=yes", "no charge")
    game("Ann attack Cat dice=3,3", "round", "Ann attack Cat charge=yes dice=2,3")
    assert game["Ann"]["score"] == 6


def test_another_enemy_may_still_be_charged_but_the_first_is_in_contact(game):
    game(KILLS_BOB, "Ann follow-up Cat", f"add Eve side=red {profile()}", "round")
    game("Ann attack Eve charge=yes dice=3,3 wound=4")
    assert game["Ann"]["score"] == 7
    game.refuses("Ann follow-up", "still fighting Cat")


def test_a_model_cannot_follow_up_into_a_friend(game):
    game(KILLS_BOB)
    game.refuses("Ann follow-up Dan", "on Ann's side")
