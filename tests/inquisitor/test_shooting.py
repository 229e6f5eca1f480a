"""Shots, and the characteristics that came with them. Ann has BS 70."""

import pytest

from tests.inquisitor.duel import duel
from tests.support.games import Game


def firing(ann="", bob="", options=""):
    return duel(f"bs=70 damage=2d6+1 {ann}", bob, options)


@pytest.mark.parametrize(
    ("line", "needed"), [("", 70), ("mod=-15", 55), ("rested", 80), ("shots=3", 40)]
)
def test_a_shot_is_a_test_on_bs_without_the_modifiers_of_close_combat(line, needed):
    game = firing("reach=4 high-ground=yes", "prone=yes")
    game(f"Ann shoot Bob {line}")
    assert game.needed("hit") == [needed]


def test_a_hit_has_no_strength_bonus_and_nothing_added_for_location():
    game = firing("s=90", "armour-chest=2")
    game("Ann shoot Bob hit=70 location=95 damage=6,6")
    assert (game.waiting, game["Ann"]["actions"]) == (None, 2)
    assert (game["Bob"]["injury"], game["Bob"]["injury-chest"]) == (11, "heavy")


def test_a_critical_doubles_and_can_shock():
    game = firing()
    game("Ann shoot Bob hit=7 location=99 damage=5,4 shock=99")
    assert (game["Bob"]["injury"], game["Bob"]["out"]) == (20, True)


def test_each_shot_of_a_burst_is_rolled_for_one_action():
    game = firing()
    game("Ann shoot Bob shots=3 hit=40,41,30 location=1,20 damage=1,1,2,2")
    assert (game.waiting, game["Bob"]["injury"], game["Ann"]["actions"]) == (None, 8, 2)


def test_knockback_is_used_when_typed_and_asked_for_under_the_full_book():
    game = firing()
    game("Ann shoot Bob hit=50 location=1 damage=3,3 knockback=2 footing=90")
    assert (game["Bob"]["knockback"], game["Bob"]["prone"]) == (2, True)
    game = firing(options="book=full")
    game("Ann shoot Bob hit=50 location=1 damage=3,3")
    assert game.waiting == ("Ann", "knockback")


def test_another_gun_is_named_in_with():
    game = firing("pistol.damage=d10")
    game("Ann shoot Bob with=pistol hit=50 location=1 damage=9")
    assert game["Bob"]["injury"] == 9


def test_a_shot_needs_an_action_and_a_weapon():
    firing("armed=no").refuses("Ann shoot Bob", "no weapon")
    firing(bob="bs=50").refuses("Bob shoot Ann", "no actions")


@pytest.mark.parametrize(("given", "speed"), [("i=69", 4), ("i=70", 5), ("i=70 speed=2", 2)])
def test_speed_follows_initiative(given, speed):
    assert Game(f"fight Test rules=inquisitor\nadd Ann {given}")["Ann"]["speed"] == speed


def test_nerve_can_be_tested():
    game = duel("nv=65")
    game("test Ann nv test=66")
    assert game["Ann"]["succeeded"] is False


def test_two_shots_are_minus_20():
    game = firing()
    game("Ann shoot Bob shots=2")
    assert game.needed("hit") == [50]


def test_a_shot_that_cannot_injure_or_push_asks_for_no_damage():
    game = firing(bob="armour=13")
    game("Ann shoot Bob hit=50")
    assert (game.waiting, game["Bob"]["injury"]) == (None, 0)
