"""What is said of a fight agrees with what happened in it."""

import pytest

from tests.w40k2.duel import duel, landing


def totals(game):
    return {total.label: total.total for each in game.last.resolutions for total in each.sums}


def test_the_margin_and_the_lead_in_initiative_are_differences():
    game = duel("i=5")
    game("Ann attack Bob dice=5,3 wound=1,1")
    assert totals(game)["margin"] == 2
    game("round", "Ann attack Bob dice=3,3 wound=1")
    assert totals(game)["lead"] == 2


def test_the_dice_are_shown_before_a_parry_is_asked_for():
    game = duel("parries=1", "two-weapons=yes")
    game("Ann attack Bob dice=5,2,6")
    assert "Ann throws a 5" in game.told
    assert "Bob throws 2 dice" in game.told
    assert "2, 6" in game.told


@pytest.mark.parametrize(("reroll", "outcome"), [(3, "lower"), (4, "same"), (5, "higher")])
def test_a_parry_is_told_by_whether_it_helped(reroll, outcome):
    game = duel("parries=1")
    game(f"Ann attack Bob dice=3,4 parry=4 reroll={reroll}")
    assert f"parry.{outcome}" in game.outcomes


def test_the_second_parry_is_told_apart_from_the_first():
    game = duel("parries=2", "a=2")
    assert game("Ann attack Bob dice=3,4,5").question.scope == ""
    assert game.fight.answer("5 2").question.scope == "parry 2"


@pytest.mark.parametrize("bob", ["save=4+", "save=10+/2d6"])
def test_armour_that_cannot_save_is_said_to_be_pierced_by_the_named_weapon(bob):
    game = duel("weapon=lance weapon-save=-3", bob)
    game(f"{landing(1)} wound=6")
    assert "save.pierced" in game.outcomes
    assert "lance modifier 3" in game.told


def test_saves_are_counted_as_made_only_when_none_fails():
    game = duel(bob="save=4+ w=3")
    game(f"{landing(3)} wound=6,6,6 save=4,5,6")
    assert "Bob makes 3 saves" in game.told
    game("round", f"{landing(3)} wound=6,6,6 save=4,1,2")
    assert "Bob fails 2 saves" in game.told


@pytest.mark.parametrize(
    ("ann", "bob", "dice"),
    [
        ("", "save=3+/2d6", "save=6,6"),
        ("weapon-damage=d3", "w=9", "damage=1"),
    ],
)
def test_each_wound_has_its_own_dice(ann, bob, dice):
    game = duel(ann, bob)
    first = game(f"{landing(2)} wound=6,6").question.scope
    assert [first, game.fight.answer(dice).question.scope] == ["", "wound 2"]


def test_the_roll_to_wound_is_put_as_strength_against_toughness():
    game = duel("weapon=sabre weapon-s=4", "t=5")
    game(f"{landing(1)} wound=1")
    assert "5 or more (sabre S 4 against T 5)" in game.told


@pytest.mark.parametrize(("ann", "is_shown"), [("a=2", False), ("two-weapons=yes", True)])
def test_the_number_of_dice_is_worked_out_only_if_it_is_a_sum(ann, is_shown):
    game = duel(ann)
    game("Ann attack Bob Ann.dice=3,3 Bob.dice=3")
    assert ("attacks 2" in game.told) is is_shown


@pytest.mark.parametrize(("damage", "words"), [("2", "at 2 each"), ("2d3", "at 2 or more each")])
def test_damage_that_need_not_be_rolled_says_what_it_would_be(damage, words):
    game = duel(f"weapon-damage={damage}")
    game("Ann attack Bob Ann.dice=4 Bob.dice=3 wound=6")
    assert words in game.told
