"""Clips and reloading."""

import pytest

from tests.support.games import Game
from tests.w40k_rpg.skirmish import details, muster, skirmish


def test_the_bolter():
    game = Game.fixture("the-bolter")
    assert (game["Hulk"]["wounds"], game["Vey"]["fate"], game["Vey"]["clip"]) == (14, 1, 19)


@pytest.mark.parametrize(("mode", "left"), [("single", 29), ("semi", 27), ("full", 20)])
def test_a_miss_spends_the_whole_rate(mode, left):
    game = skirmish(Ana="clip=30")
    game(f"Ana shoot Ork mode={mode} hit=90")
    assert game["Ana"]["clip"] == left


def test_what_is_left_caps_the_hits():
    game = skirmish(Ana="clip=2")
    game("Ana shoot Ork mode=full hit=1 defence=none damage=1,1")
    assert (details(game, "hits", "bursts"), game["Ana"]["clip"]) == ([2], 0)


@pytest.mark.parametrize("line", ["shoot Ork", "suppress Ork", "overwatch"])
def test_an_empty_gun_is_refused(line):
    skirmish(Ana="clip=0").refuses(f"Ana {line}", "empty")


def test_an_empty_gun_is_offered_no_shot():
    game = muster(Ana="clip=0 range=200")
    game("start")
    assert game.waiting is None


def test_each_gun_has_its_own_clip():
    game = skirmish(Ana="clip=30 pistol.clip=6 pistol.damage=d10 pistol.range=30")
    game("Ana shoot Ork with=pistol hit=90")
    assert (game["Ana"]["clip"], game["Ana"]["pistol.clip"]) == (30, 5)


@pytest.mark.parametrize(
    ("gun", "lines"),
    [
        ("", 1),
        ("reload=half", 1),
        ("reload=full", 1),
        ("reload=2Full", 2),
        ("reload=2full qualities=twin-linked", 4),
    ],
)
def test_reloading_takes_the_guns_time(gun, lines):
    game = skirmish(Ana=f"clip=30 {gun}")
    game("set Ana clip=4")
    for _ in range(lines):
        assert game["Ana"]["clip"] == 4
        game("Ana reload", "Ork pass")
    assert game["Ana"]["clip"] == 30


def test_a_half_action_goes_towards_a_reload():
    game = skirmish(Ana="clip=1")
    game("Ana shoot Ork hit=90", "Ana reload", "Ork pass", "Ana reload")
    assert (game["Ana"]["clip"], game["Ana"]["half-actions"]) == (1, 1)


@pytest.mark.parametrize(("gun", "fault"), [("", "no clip"), ("clip=5", "full")])
def test_a_needless_reload_is_refused(gun, fault):
    skirmish(Ana=gun).refuses("Ana reload", fault)


def test_clearing_a_jam_loses_the_clip():
    game = skirmish(Ana="clip=30 jammed=yes")
    game("Ana clear")
    assert (game["Ana"]["clip"], game["Ana"]["clip-size"]) == (0, 30)


def test_a_clip_size_that_is_given_is_kept():
    game = skirmish(Ana="clip=31 clip-size=30")
    assert game["Ana"]["clip-size"] == 30


def test_a_jam_that_is_not_cleared_keeps_the_clip():
    skirmish(Ana="clip=30 jammed=yes")("Ana clear test=41", "expect Ana clip=30 jammed=yes")


def test_clearing_a_gun_with_no_clip_does_not_empty_it():
    game = skirmish(Ana="jammed=yes")
    game("Ana clear")
    assert game["Ana"]["clip"] is None


def test_the_pinned_reload_a_half_action_at_a_time():
    game = skirmish(Ana="clip=0 clip-size=30 pinned=yes")
    game("Ana reload pinning=99", "expect Ana clip=0", "Ork pass")
    game("Ana reload pinning=99", "expect Ana clip=30")


def test_a_second_reload_takes_as_long_as_the_first():
    game = skirmish(Ana="clip=0 clip-size=1")
    game("Ana reload", "Ork pass", "Ana shoot Ork hit=90", "Ana reload", "expect Ana clip=0")


def test_ready_takes_another_weapon_in_hand():
    game = skirmish(Ana="weapon=lasgun pistol.damage=d10 pistol.range=30")
    game.refuses("Ana ready", "already has")
    game("Ana ready with=pistol", "expect Ana weapon=pistol half-actions=1")
