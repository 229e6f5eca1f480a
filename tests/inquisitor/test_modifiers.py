import pytest

from tests.inquisitor.duel import pressing


@pytest.mark.parametrize(
    ("ann", "bob", "to_hit", "to_defend"),
    [
        ("reach=2", "reach=2", 60, 60),
        ("reach=2", "reach=1", 70, 50),
        ("reach=0", "reach=4", 50, 70),
        ("reach=1", "reach=4 armed=no", 70, 50),
        ("", "reach=4 armed=no", 60, 60),
        ("", "prone=yes", 70, 60),
        ("prone=yes", "", 60, 70),
        ("high-ground=yes", "", 70, 60),
        ("", "high-ground=yes", 60, 70),
        ("high-ground=yes", "high-ground=yes", 60, 60),
        ("reach=1 high-ground=yes", "prone=yes", 90, 50),
    ],
)
def test_circumstances_count_in_attack_and_in_defence(ann, bob, to_hit, to_defend):
    game = pressing(ann, bob)
    game("Ann attack Bob defence=dodge defend=95")
    assert (game.needed("hit"), game.needed("defend")) == ([to_hit], [to_defend])


def test_a_named_weapon_brings_its_own_reach_and_damage():
    game = pressing("weapon=knife pike.reach=4 pike.damage=d10+1", "reach=2")
    game("Ann attack Bob with=pike defence=none hit=70 location=1 damage=10")
    assert (game.needed("hit"), game["Bob"]["injury"]) == ([70], 11)


def test_mod_changes_the_roll_to_hit_alone():
    game = pressing()
    game("Ann attack Bob mod=-15 defence=dodge defend=95")
    assert (game.needed("hit"), game.needed("defend")) == ([45], [60])


@pytest.mark.parametrize(
    ("options", "ws", "roll", "outcome"),
    [
        ("", 60, 60, "hit"),
        ("", 60, 61, "miss"),
        ("", 0, 5, "hit"),
        ("", 0, 6, "miss"),
        ("", 120, 95, "hit"),
        ("", 120, 96, "miss"),
        ("automatic=0", 2, 3, "miss"),
        ("automatic=0", 99, 99, "hit"),
        ("automatic=20", 19, 20, "hit"),
        ("automatic=20", 81, 81, "miss"),
        ("automatic=20", 80, 80, "hit"),
    ],
)
def test_the_lowest_rolls_always_pass_and_the_highest_always_fail(options, ws, roll, outcome):
    game = pressing(f"ws={ws} skills=feint", options=options)
    game(f"Ann feint Bob defence=none hit={roll}")
    assert f"to-hit.{outcome}" in game.outcomes


def test_a_test_that_cannot_pass_is_not_asked_for():
    game = pressing("ws=0", options="automatic=0")
    game("Ann attack Bob defence=none")
    assert (game.waiting, game.outcomes[-1]) == (None, "to-hit.miss")
