"""What the program spends fate on. A BS of 200 cannot miss, and an Agility of 1 seldom dodges."""

import pytest

from tests.w40k_rpg.skirmish import skirmish

SURE_SHOT = "bs=200 rof=S/-/- qualities=reliable"


def test_a_failed_dodge_is_rerolled_and_a_missed_shot_is_not():
    game = skirmish("seed=1 dice=auto defaults=ask", Ana="ws=1 bs=1 ag=1 fate=3", Ork=SURE_SHOT)
    game("auto Ana,Ork")
    assert game["Ana"]["fate"] == 2


@pytest.mark.parametrize(("harm", "field"), [("stunned=yes", "stunned"), ("wounds=0", "wounds")])
def test_fate_ends_a_stun_or_heals_the_last_wound(harm, field):
    game = skirmish("seed=1 dice=auto", Ana="fate=1")
    game(f"set Ana {harm}")
    before = game["Ana"][field]
    game("auto Ana")
    assert game["Ana"]["fate"] == 0
    assert game["Ana"][field] != before


def first_line(game):
    before = len(game.fight.chronicle.steps)
    game("auto Ana")
    return game.fight.chronicle.steps[before].text


@pytest.mark.parametrize(
    ("options", "ana", "line"),
    [
        ("", "", "Ana shoot Ork mode=full"),
        ("", "rof=S/3/-", "Ana shoot Ork mode=semi"),
        ("edition=only-war", "", "Ana aim"),
        ("edition=only-war", "pinned=yes", "Ana shoot Ork mode=full"),
        ("", "clip=0 clip-size=9", "Ana reload"),
        ("", "clip=0", "Ana close-on Ork"),
        ("", "range=5", "Ana close-on Ork"),
        ("", "destroyed=yes", "Ana close-on Ork"),
        ("", "clip=0 clip-size=2 weapon-class=thrown", "Ana close-on Ork"),
        # The gun promises 1.5 x BS 40 x 8.5 = 510, and a blow WS x 8.5.
        ("", "ws=60", "Ana shoot Ork mode=full"),
        ("", "ws=61", "Ana close-on Ork"),
        ("", "ws=60 melee-pen=1", "Ana close-on Ork"),
        ("", "ws=61 pen=1", "Ana shoot Ork mode=full"),
    ],
)
def test_what_a_fighter_does_first(options, ana, line):
    assert first_line(skirmish(f"seed=1 {options}", Ana=ana)) == line


@pytest.mark.parametrize(("range", "line"), [("far", "Ork"), ("nearby", "Grot")])
def test_an_enemy_in_the_same_place_comes_first(range, line):
    game = skirmish(Ana="", Ork="", Grot=f"ranges.Ana={range}")
    assert line in first_line(game)
