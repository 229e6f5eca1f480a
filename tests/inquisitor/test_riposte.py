import pytest

from tests.inquisitor.duel import MISS, offered, options_read, points, pressing

PARRIED = "defence=parry hit=60 defend=10"


@pytest.mark.parametrize(
    ("reading", "ws", "roll", "earned"),
    [
        ("roll", 60, 29, True),
        ("roll", 60, 30, False),
        ("roll", 61, 30, True),
        ("roll", 61, 31, False),
        ("margin", 60, 29, False),
        ("margin", 60, 30, False),
        ("margin", 60, 31, True),
        ("margin", 61, 30, False),
        ("margin", 61, 31, True),
        ("margin", 60, 60, True),
        ("roll", 0, 1, False),
        ("margin", 0, 1, False),
    ],
)
def test_a_riposte_is_earned_under_half_exactly(reading, ws, roll, earned):
    game = pressing(bob=f"ws={ws}", options=f"riposte={reading}-under-half")
    game(f"Ann attack Bob defence=parry hit=60 defend={roll}")
    assert game.waiting == (("Bob", "riposte") if earned else None)
    assert game.outcomes[-1] == f"riposte.{'earned' if earned else 'missed'}-by-{reading}"


def test_a_failed_parry_does_not_read_the_option():
    game = pressing()
    game("Ann attack Bob defence=parry hit=60 defend=61")
    assert "riposte" not in options_read(game)


def test_no_block_earns_one():
    game = pressing()
    game("Ann attack Bob defence=block hit=60 defend=1")
    assert game.waiting is None


def test_it_is_free_and_takes_the_initiative():
    game = pressing(bob="aside=1")
    game(f"Ann attack Bob {PARRIED} riposte=attack defence=none hit=50 location=1 damage=3")
    assert (game["Ann"]["injury"], points(game, "Bob")) == (3, (0, 0))
    assert (game["Ann"]["has-initiative"], game["Bob"]["has-initiative"]) == (False, True)


def test_it_may_be_any_blow_that_he_could_strike():
    game = pressing(bob="skills=feint")
    game(f"Ann attack Bob {PARRIED}")
    assert offered(game) == ("attack", "disarm", "punt", "feint", "hold")


def test_declining_it_leaves_the_initiative_where_it_was():
    game = pressing()
    game(f"Ann attack Bob {PARRIED} riposte=hold")
    assert game.waiting is None
    assert (game["Ann"]["has-initiative"], game["Bob"]["has-initiative"]) == (True, False)


def test_it_may_itself_be_parried_and_riposted():
    game = pressing()
    step = game(f"Ann attack Bob {PARRIED} riposte=attack {PARRIED} riposte=punt {MISS}")
    assert (points(game, "Ann"), points(game, "Bob")) == ((1, 2), (0, 1))
    assert game["Ann"]["has-initiative"]
    assert [a.scope for a in step.answers if a.key == "hit"] == ["", "riposte", "riposte 2"]


def test_the_attackers_mod_does_not_pass_to_the_riposte():
    game = pressing()
    game(f"Ann attack Bob mod=10 defence=parry hit=70 defend=10 riposte=attack {MISS}")
    assert game.needed("hit") == [70, 60]


def test_without_keep_initiative_a_riposte_is_one_blow():
    game = pressing(options="keep-initiative=no")
    game(f"Ann attack Bob {PARRIED} riposte=attack {MISS}")
    assert (game["Ann"]["has-initiative"], game["Bob"]["has-initiative"]) == (False, False)
