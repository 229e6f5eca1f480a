import pytest

from tests.w40k_rpg import skirmish as rolls
from tests.w40k_rpg.skirmish import details, lost, skirmish


@pytest.mark.parametrize(
    ("option", "argument", "cover"), [("cover=8", "", 8), ("cover=8", "ap=4", 4), ("", "ap=16", 16)]
)
def test_cover_has_the_fights_points_or_the_lines(option, argument, cover):
    game = skirmish(option)
    game(f"Ana take-cover {argument}")
    assert game["Ana"]["cover"] == cover


def test_it_is_refused_where_there_is_none():
    skirmish().refuses("Ana take-cover", "no cover")


@pytest.mark.parametrize(
    ("range", "move"),
    [
        ("far", "move-far"),
        ("far", "close-on Ork"),
        ("far", "back-off"),
        ("nearby", "approach Ork"),
        ("nearby", "engage Ork"),
    ],
)
def test_moving_gives_it_up(range, move):
    game = skirmish(Ana="cover=8", Ork=f"ranges.Ana={range} cover=8")
    game(f"Ana {move}")
    assert (game["Ana"]["cover"], game["Ork"]["cover"]) == (0, 8)


@pytest.mark.parametrize(
    ("roll", "wounds", "cover"),
    [
        (rolls.BODY, 5, 3),
        (rolls.RIGHT_LEG, 5, 3),
        (rolls.LEFT_LEG, 5, 3),
        (rolls.HEAD, 9, 4),
        (rolls.RIGHT_ARM, 9, 4),
        (rolls.LEFT_ARM, 9, 4),
    ],
)
def test_it_shields_the_body_and_legs(roll, wounds, cover):
    game = skirmish(Ork="cover=4")
    game(f"Ana shoot Ork hit={roll} defence=none damage=9")
    assert (lost(game, "Ork"), game["Ork"]["cover"]) == (wounds, cover)


@pytest.mark.parametrize(("pen", "wounds"), [(3, 5), (4, 6), (5, 7), (20, 9)])
def test_it_takes_pen_first_and_armour_takes_the_rest(pen, wounds):
    game = skirmish(Ana=f"pen={pen}", Ork="cover=4 armour=3")
    game("Ana shoot Ork hit=5 defence=none damage=9")
    assert lost(game, "Ork") == wounds


@pytest.mark.parametrize(("pen", "die", "cover"), [(0, 5, 8), (0, 6, 7), (2, 3, 8), (2, 4, 7)])
def test_it_loses_a_point_to_a_hit_that_gets_through_it_even_harmlessly(pen, die, cover):
    game = skirmish(Ana=f"pen={pen}", Ork="cover=8")
    game(f"Ana shoot Ork hit=5 defence=none damage={die}")
    assert (lost(game, "Ork"), game["Ork"]["cover"]) == (0, cover)


def test_it_wears_away_within_a_burst():
    game = skirmish(Ana="rof=S/2/-", Ork="cover=1")
    game("Ana shoot Ork mode=semi hit=5 defence=none damage=5,5")
    assert (details(game, "lost"), game["Ork"]["cover"]) == ([4, 5], 0)
    assert "cover.gone" in game.outcomes
