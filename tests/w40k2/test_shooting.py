"""Shooting. Ann has BS 4, and so needs a 3."""

import pytest

from tests.support.games import Game
from tests.w40k2.duel import duel


def firing(gun="weapon-s=3", bob="", options=""):
    game = duel("bs=4", bob, options)
    game(f"set Ann {gun}")
    return game


@pytest.mark.parametrize(
    ("line", "needed"),
    [
        ("", 3),
        ("cover=soft", 4),
        ("cover=hard", 5),
        ("target-moved=9", 3),
        ("target-moved=10", 4),
        ("target-moved=20", 4),
        ("target-moved=21", 5),
        ("large", 2),
        ("large cover=hard", 4),
        ("fleeting", 4),
        ("mod=-2", 5),
    ],
)
def test_modifiers(line, needed):
    game = firing()
    game(f"Ann shoot Bob {line}")
    assert game.needed("hit") == [needed]


@pytest.mark.parametrize(("range", "needed"), [("short", 2), (8, 2), (9, 4), (16, 4), ("long", 4)])
def test_a_laspistol_is_two_better_close_and_one_worse_far(range, needed):
    game = firing("gear=laspistol")
    # It would need a 1 at short range, but a 1 misses.
    game(f"Ann shoot Bob range={range}")
    assert game.needed("hit") == [needed]


@pytest.mark.parametrize(
    ("gun", "line", "fault"),
    [
        ("gear=laspistol", "range=17", "does not reach"),
        ("gear=boltgun", "burst=1", "sustained=0"),
        ("weapon=stick", "", "weapon-s"),
        ("weapon-s=3", "range=5", "weapon-range"),
    ],
)
def test_refusals(gun, line, fault):
    firing(gun).refuses(f"Ann shoot Bob {line}", fault)


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("mod=-4 hit=5", "miss"),
        ("mod=-4 hit=6,3", "miss"),
        ("mod=-4 hit=6,4", "hit"),
        ("mod=-5 hit=6,4", "miss"),
        ("mod=-5 hit=6,5", "hit"),
        ("mod=-6 hit=6,5", "miss"),
        ("mod=-6 hit=6,6", "hit"),
        ("mod=-7", "impossible"),
        ("mod=3 hit=1", "miss"),
    ],
)
def test_the_hardest_and_easiest_shots(line, outcome):
    game = firing()
    game(f"Ann shoot Bob {line}")
    assert game.outcomes[0] == f"to-hit.{outcome}"


def test_a_hit_wounds_and_is_saved_as_a_blow_is():
    game = firing("gear=meltagun", "t=5 w=6 save=2+")
    game("Ann shoot Bob hit=2 wound=2 save=5 damage=4")
    assert (game.needed("wound"), game.needed("save"), game["Bob"]["wounds"]) == ([2], [6], 2)


def test_sustained_fire_is_shared_out_in_order():
    game = Game("""
        fight Line rules=w40k2
        add Ann bs=4 gear="heavy bolter"
        add Ork count=3 t=4 w=9
        Ann shoot "Ork 1" "Ork 2" "Ork 3" hit=3 sustained=1,5 wound=3,3,3,2 damage=1,2,4
    """)
    assert [game[f"Ork {number}"]["wounds"] for number in (1, 2, 3)] == [6, 5, 9]


@pytest.mark.parametrize(("options", "needed"), [("", 2), ("ones-miss=no", 1)])
def test_the_easiest_shot_needs_a_number_that_is_on_the_die(options, needed):
    game = firing(options=options)
    game("Ann shoot Bob mod=5")
    assert game.needed("hit") == [needed]


def test_each_jam_takes_a_phase_to_clear():
    game = firing('gear="heavy bolter"')
    game("Ann shoot Bob hit=3 sustained=6,6")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 1)
    for _ in range(2):
        game("round")
        game.refuses("Ann shoot Bob", "jammed")
        game("Ann clear")
    game("round", "Ann shoot Bob burst=0 hit=3 wound=1")
    assert game.outcomes == ["to-hit.hit", "to-wound.none"]


def test_a_second_shot_in_a_round_is_pointed_out():
    game = firing()
    game("Ann shoot Bob hit=1", "Ann shoot Bob hit=1")
    assert "already shot" in game.told


@pytest.mark.parametrize(
    ("options", "line", "outcome"),
    [
        ("ones-miss=no", "mod=2 hit=1", "hit"),
        ("", "mod=2 hit=1", "miss"),
        ("", "mod=-3 hit=6", "hit"),
    ],
)
def test_a_need_of_1_or_6_takes_one_die(options, line, outcome):
    game = firing(options=options)
    game(f"Ann shoot Bob {line}")
    assert (game.outcomes[0], len(game.needed("hit"))) == (f"to-hit.{outcome}", 1)


def test_a_gun_with_no_modifier_has_none_at_long_range():
    game = firing()
    game("Ann shoot Bob range=long")
    assert game.needed("hit") == [3]


def test_one_hit_is_not_shared():
    game = firing()
    game("add Cy side=red t=3")
    game.refuses("Ann shoot Bob Cy", "one hit at most")


@pytest.mark.parametrize(("faces", "hits"), [("1,1,2,2,3,4", 4), ("1,1,2", 0)])
def test_the_table_may_give_the_sustained_fire_faces(faces, hits):
    game = firing("weapon-s=3 sustained=1", options=f"sustained-faces={faces}")
    game("Ann shoot Bob hit=6 sustained=6")
    assert (game.last.question.count if game.waiting else 0) == hits


def test_clearing_a_jam_is_that_rounds_shot():
    game = firing("weapon-s=3 jams=1")
    game("Ann clear", "Ann shoot Bob hit=1")
    assert "already shot" in game.told
    game("round", "Ann shoot Bob hit=1")
    assert "already shot" not in game.told


def test_a_dash_is_no_modifier_and_a_range_may_be_nothing():
    game = firing("weapon-s=3 weapon-range=8/16 weapon-to-hit=-/-1")
    game("Ann shoot Bob range=0")
    assert game.needed("hit") == [3]


def test_sustained_fire_and_a_field_are_on_six_sided_dice():
    game = firing("weapon-s=3 sustained=1", "field=4+")
    game("Ann shoot Bob hit=6")
    assert game.last.question.sides == 6
    game.fight.answer("sustained=1 wound=6")
    assert (game.waiting, game.last.question.sides) == (("Bob", "field"), 6)


@pytest.mark.parametrize(
    ("faces", "told"),
    [("4,4,4", "stops 3 wounds"), ("4,4,3", "stops 2 wounds of 3"), ("3,3,3", "stops nothing")],
)
def test_a_field_says_how_many_wounds_it_stops(faces, told):
    game = firing("weapon-s=3 sustained=1", "w=9 field=4+")
    game(f"Ann shoot Bob hit=6 sustained=5 wound=6,6,6 field={faces}")
    assert told in game.told


def test_a_hopeless_shot_asks_for_nothing():
    game = firing()
    game("Ann shoot Bob mod=-7")
    assert (game.waiting, game.outcomes) == (None, ["to-hit.impossible"])


def test_a_target_too_tough_to_wound_shows_the_gap():
    game = firing(bob="t=7")
    game("Ann shoot Bob hit=6")
    assert "T less S 4" in game.told
