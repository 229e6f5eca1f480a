import pytest

from tests.w40k2.duel import duel, scores

ROLLED = "Ann attack Bob Ann.dice=3 Bob.dice=4,6,1"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("parry=6 reroll=2", (7, 7)),
        ("parry=highest reroll=2", (7, 7)),
        ("parry=6 reroll=1", (8, 7)),
        ("parry=4 reroll=6", (7, 10)),
        ("parry=1 reroll=2", (6, 9)),
        ("parry=none", (7, 9)),
    ],
)
@pytest.mark.parametrize("attacker_first", [True, False])
def test_a_parry_rerolls_one_die_before_fumbles_and_criticals_count(
    words, expected, attacker_first
):
    game = duel("parries=1", "a=3")
    line = ROLLED if attacker_first else ROLLED.replace("Ann attack Bob", "Bob attack Ann")
    game(f"{line} {words}")
    assert scores(game) == expected


def test_both_roll_and_then_the_parrier_chooses_and_the_opponent_rerolls():
    game = duel("a=2", "parries=1")
    game("Ann attack Bob Ann.dice=2,5")
    assert game.waiting == ("Bob", "dice")
    game.fight.answer("3")
    assert game.waiting == ("Bob", "parry")
    assert game.last.question.choices == ("5", "2", "highest", "none")
    game.fight.answer("5")
    assert game.waiting == ("Ann", "reroll")


def test_a_face_that_was_not_rolled_cannot_be_parried():
    duel("parries=1", "a=3").refuses(f"{ROLLED} parry=5", "cannot choose parry=5")


@pytest.mark.parametrize(("ann", "bob", "parrier"), [(2, 1, "Ann"), (1, 2, "Bob")])
def test_parries_cancel_one_for_one(ann, bob, parrier):
    game = duel(f"a=2 parries={ann}", f"a=2 parries={bob}")
    game("Ann attack Bob dice=4,4,4,4")
    assert game.waiting == (parrier, "parry")
    game.fight.answer("parry=4 reroll=3")
    assert (game.waiting, scores(game)) == (None, (7, 7))


def test_equal_parries_leave_none():
    game = duel("parries=1", "parries=1")
    game("Ann attack Bob dice=4,4")
    assert (game.waiting, game.outcomes[0]) == (None, "parries-cancel.cancelled")


def test_no_die_is_rerolled_twice():
    game = duel("parries=2", "a=3")
    game.refuses(f"{ROLLED} parry=6,5 reroll=5", "cannot choose parry=5")
    game(f"{ROLLED} parry=highest,highest reroll=5,2")
    assert game["Bob"]["score"] == 8


def test_there_are_no_more_parries_than_dice():
    game = duel("parries=2")
    game("Ann attack Bob dice=3,6 parry=6 reroll=3")
    assert game.waiting is None


def test_declining_one_parry_declines_the_rest():
    game = duel("parries=2", "a=2")
    game("Ann attack Bob dice=3,3,2 parry=none")
    assert game.waiting is None


def test_under_parry_die_highest_only_the_highest_can_be_picked():
    game = duel("parries=1", "a=2", "parry-die=highest")
    game.refuses("Ann attack Bob dice=3,4,6 parry=4", "Choose from 6, highest or none")
    game("Ann attack Bob dice=3,4,6 parry=6 reroll=2")
    assert game["Bob"]["score"] == 7


def test_under_a_whatif_highest_follows_the_dice_and_a_face_that_is_gone_stops_it():
    for choice, stops in (("highest", False), ("6", True)):
        game = duel("parries=1")
        game(f"Ann attack Bob dice=3,6 parry={choice} reroll=3")
        assert bool(game.fight.whatif("last:Bob.dice=5").stopped) == stops


def test_the_odds_compare_parrying_the_highest_die_with_not_parrying():
    cases = duel("parries=1", "a=2").fight.odds("Ann attack Bob").cases
    assert [case.choices for case in cases] == [{"parry": "highest"}, {"parry": "none"}]
    assert cases[0].prospects["Ann"].out < cases[1].prospects["Ann"].out
