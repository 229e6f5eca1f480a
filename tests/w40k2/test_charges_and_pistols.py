"""A charge lasts the round, and a winner may use a pistol."""

import pytest

from tests.w40k2.duel import duel, profile, scores

PISTOL = "weapon=sword pistol.weapon-s=6"


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        (["Cat attack Ann Ann.dice=3 Cat.dice=3,3"], 7),
        (["Ann attack Cat Ann.dice=3 Cat.dice=3,3"], 7),
        (["round", "Cat attack Ann dice=3,3"], 6),
    ],
)
def test_a_charger_has_the_bonus_in_every_fight_of_that_round(lines, score):
    game = duel()
    game(f"add Cat side=red {profile()}", "Ann attack Bob charge=yes Ann.dice=3 Bob.dice=4")
    game(*lines)
    assert game["Ann"]["score"] == score


def test_an_obstacle_without_a_charge_is_pointed_out():
    game = duel()
    game("Ann attack Bob obstacle=yes Ann.dice=4 Bob.dice=3")
    assert "no charge=yes" in game.last.warnings[0]


@pytest.mark.parametrize(("using", "needed"), [("using=pistol", 2), ("using=own", 4), ("", 4)])
def test_a_winner_who_was_attacked_may_use_a_pistol(using, needed):
    game = duel(bob=PISTOL)
    game(f"Ann attack Bob Ann.dice=3 Bob.dice=4 {using}")
    assert game.needed("wound") == [needed]


def test_the_full_book_offers_a_pistol_that_is_better_in_some_way():
    game = duel("save=3+", f"{PISTOL} weapon-save=-3", "book=full")
    game("Ann attack Bob Ann.dice=3 Bob.dice=4")
    assert game.last.question.choices == ("weapon", "pistol")


def test_charge_is_an_attack_with_the_bonus_for_charging():
    game = duel()
    game("Ann charges Bob Ann.dice=3 Bob.dice=3")
    assert scores(game) == (7, 6)


@pytest.mark.parametrize("words", ["", "charge obstacle"])
def test_nothing_is_pointed_out_of_a_plain_attack_or_a_charge_at_an_obstacle(words):
    game = duel()
    game(f"Ann attack Bob {words} Ann.dice=4 Bob.dice=3 wound=1")
    assert not game.last.warnings


def test_charge_no_takes_back_an_earlier_charge():
    game = duel()
    game(f"add Cat count=2 side=red {profile()}", "Ann charge Bob Ann.dice=3 Bob.dice=4")
    game("Ann attack Cat 1 charge=no dice=4,3,2")
    game("Cat 2 attack Ann dice=2,2,2,4")
    assert game["Ann"]["score"] == 7
