"""Unnatural characteristics, force fields, and death by the type of damage."""

import pytest

from tests.w40k_rpg.skirmish import BODY, HEAD, LEFT_LEG, RIGHT_ARM, lost, melee, skirmish


def test_given_bonuses_replace_the_tens():
    game = melee(Ana="sb=8", Ork="tb=6")
    game("Ana attack Ork hit=5 defence=none damage=4", "hurt Ork 7")
    assert lost(game, "Ork") == (4 + 8 - 6) + (7 - 6)


def test_unnatural_toughness_bears_more_fatigue():
    assert not skirmish(Ork="tb=6 fatigue=6")["Ork"]["out"]


@pytest.mark.parametrize(
    ("field", "dice", "wounds", "overloaded"),
    [
        ("", "field=31 damage=4", 4, False),
        ("", "field=30", 0, False),
        ("", "field=10", 0, True),
        ("field-overload=1", "field=2", 0, False),
    ],
)
def test_a_force_field(field, dice, wounds, overloaded):
    game = skirmish(Ork=f"field=30 {field}")
    game(f"Ana shoot Ork hit=5 defence=none {dice}")
    assert (game.waiting, lost(game, "Ork"), game["Ork"]["overloaded"]) == (
        None,
        wounds,
        overloaded,
    )


def test_an_overloaded_field_stops_no_more_of_the_burst():
    game = skirmish(Ork="field=30")
    game("Ana shoot Ork mode=semi hit=5 defence=none field=20,5 damage=4")
    assert (game.waiting, lost(game, "Ork")) == (None, 4)


@pytest.mark.parametrize(
    ("kind", "place", "kills_at", "is_tested"),
    [
        ("E", RIGHT_ARM, 10, True),
        ("E", BODY, 9, False),
        ("E", HEAD, 8, False),
        ("E", LEFT_LEG, 10, True),
        ("X", RIGHT_ARM, 8, True),
        ("X", BODY, 8, False),
        ("X", HEAD, 6, False),
        ("X", LEFT_LEG, 8, True),
        ("I", RIGHT_ARM, 9, True),
        ("I", BODY, 9, False),
        ("I", HEAD, 8, False),
        ("I", LEFT_LEG, 9, True),
        ("R", RIGHT_ARM, 9, True),
        ("R", BODY, 9, True),
        ("R", HEAD, 8, False),
        ("R", LEFT_LEG, 9, True),
    ],
)
def test_death_by_type(kind, place, kills_at, is_tested):
    def is_killed(critical, test):
        game = skirmish("death=by-type", Ana=f"damage-type={kind}", Ork="wounds=0 critical=1")
        game(f"Ana shoot Ork hit={place} defence=none damage={critical - 1} test={test}")
        return game["Ork"]["out"]

    assert is_killed(kills_at, 1)
    assert not is_killed(kills_at - 1, 30)
    assert is_killed(kills_at - 1, 31) is is_tested
    assert not is_killed(kills_at - 2, 100)


@pytest.mark.parametrize(("options", "gun"), [("", "damage-type=energy"), ("death=by-type", "")])
def test_otherwise_one_number_kills(options, gun):
    game = skirmish(options, Ana=gun, Ork="wounds=0")
    game(f"Ana shoot Ork hit={RIGHT_ARM} defence=none damage=8")
    assert game["Ork"]["out"]
