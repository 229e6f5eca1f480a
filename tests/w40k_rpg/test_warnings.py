"""A missing range, and input that has no effect, are pointed out."""

import pytest

from tests.support.games import Game
from tests.w40k_rpg.skirmish import add, muster, skirmish, warnings


def facing(fields, options=""):
    ork = f"add Ork bs=40 ag=30 initiative=30 {fields}"
    return Game(f"fight Test rules=w40k-rpg {options}\n{add('Ana', 'initiative=1')}\n{ork}")


@pytest.mark.parametrize(
    ("fields", "warned"), [("damage=d10", True), ("rof=S/3/-", True), ("melee-damage=d10", False)]
)
def test_a_gun_with_no_range_at_the_start(fields, warned):
    game = facing(fields)
    game("start opening=none")
    assert warnings(game) == ["outranging"] * warned


def test_the_full_book_needs_the_range():
    facing("damage=d10", "book=full").refuses("start opening=none", "range")


@pytest.mark.parametrize("action", ["overwatch", "back-off"])
def test_other_actions_that_depend_on_the_range(action):
    game = facing("damage=d10")
    game("start opening=none", f"Ork {action}")
    assert warnings(game) == [action]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("Ana move-far mod=10", "exertion"),
        ("Ana aim Ork", "aim"),
        ('Ana other "reloads" cost=full force=test', "other"),
    ],
)
def test_input_with_no_effect(line, rule):
    game = skirmish()
    game(line)
    assert warnings(game) == [rule]


def test_a_modifier_with_no_opening_shot():
    game = muster()
    game("start mod=10")
    assert warnings(game) == ["outranging"]
