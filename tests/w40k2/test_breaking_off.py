import pytest

from tests.w40k2.duel import duel, hits, profile, scores

GETS_CLEAR = "dice=6,2"


def test_one_who_breaks_off_has_ws_0_and_can_be_killed():
    game = duel("ws=7")
    game("Ann break-off Bob dice=4,3 higher=Ann wound=4")
    assert (scores(game), game["Ann"]["out"]) == ((5, 6), True)
    assert not game["Ann"]["breaking-off"]


def test_one_who_breaks_off_has_no_parries_to_use_or_to_cancel_with():
    game = duel("parries=2", "parries=1")
    game("Ann break-off Bob dice=4,3")
    assert game.waiting == ("Bob", "parry")


@pytest.mark.parametrize(("options", "made"), [("", 0), ("break-off-hits=yes", 1)])
@pytest.mark.parametrize("dice", ["6,2", "5,2"])
def test_winning_while_breaking_off_only_hits_under_the_option(options, made, dice):
    game = duel("i=5", options=options)
    game(f"Ann break-off Bob dice={dice} wound=6")
    assert (hits(game), game["Bob"]["out"]) == ((made, 0), bool(made))


def test_breaking_off_lasts_against_every_opponent_until_the_round_ends():
    game = duel()
    game(f"add Cat side=red {profile('ws=0')}", f"Ann break-off Bob {GETS_CLEAR}")
    game("Cat attack Ann Cat.dice=2,2 Ann.dice=4")
    assert game["Ann"]["score"] == 4
    game("round", "Ann attack Bob dice=3,3")
    assert game["Ann"]["score"] == 6


def test_a_lone_model_falls_back_2d6_broken_and_cannot_rally_until_the_next_round():
    game = duel()
    game(f"Ann break-off Bob {GETS_CLEAR}", "Ann fall-back distance=5,6")
    assert [game["Ann"][field] for field in ("moved", "broken", "can-rally")] == [11, True, False]
    game.refuses("Ann fall-back", "has not broken off")
    game("round")
    assert (game["Ann"]["broken"], game["Ann"]["can-rally"]) == (True, True)


@pytest.mark.parametrize("named", ["Reds", "reds", "Cat", "Eve"])
def test_a_squads_survivors_all_fall_back_together_on_one_roll(named):
    game = duel("ws=0", "squad=Reds")
    game(*(f"add {name} side=red squad=REDS {profile()}" for name in ("Cat", "Dan", "Eve")))
    game(f"add Fay side=red {profile()}", f"add Gus side=blue squad=Reds {profile()}")
    game("Bob break-off Ann dice=2,3 wound=4", "Cat break-off Ann dice=6,6,2")
    game(
        "Dan break-off Ann dice=6,6,6,2",
        "Fay break-off Gus dice=6,2",
        "Gus break-off Eve dice=6,2,2",
    )
    game(f"{named} fall-back distance=1,3")
    fighters = game.state["fighters"]
    assert {name: each["moved"] for name, each in fighters.items() if each["broken"]} == {
        "Cat": 4,
        "Dan": 4,
        "Eve": 4,
    }


def test_models_without_a_side_may_still_share_a_squad():
    game = duel("ws=0")
    game(f"add Grot count=2 squad=mob {profile()}")
    game('"Grot 1" break-off Ann dice=6,2', '"Grot 2" break-off Ann dice=6,6,2')
    game("mob fall-back distance=2,2")
    assert game["Grot 1"]["moved"] == game["Grot 2"]["moved"] == 4


def test_falling_back_without_breaking_off_takes_the_referees_word():
    game = duel(bob="squad=Reds")
    game.refuses("Reds fall-back", "Nobody in Reds has broken off")
    game('Reds fall-back force="failed a break test" mod=-1 distance=2,2')
    assert (game["Bob"]["moved"], game["Bob"]["broken"]) == (3, True)


def test_getting_clear_makes_no_hits_whatever_the_last_fight_made():
    game = duel()
    game("Ann attack Bob dice=4,3 wound=1", "round", f"Ann break-off Bob {GETS_CLEAR}")
    assert hits(game) == (0, 0)


def test_a_modifier_never_makes_the_distance_less_than_nothing():
    game = duel()
    game(f"Ann break-off Bob {GETS_CLEAR}", "Ann fall-back mod=-5 distance=1,1")
    assert game["Ann"]["moved"] == 0


def test_those_who_have_fallen_back_do_not_run_again_with_a_straggler():
    game = duel("squad=Blues")
    game(f"Ann break-off Bob {GETS_CLEAR}", "Blues fall-back distance=1,1")
    game(f"add Cat side=blue squad=Blues broken=yes {profile()}", "Blues fall-back distance=4,4")
    assert (game["Ann"]["moved"], game["Cat"]["moved"]) == (2, 8)
