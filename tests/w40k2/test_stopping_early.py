"""With many hits, a table stops rolling once the model is dead."""

import pytest

from tests.w40k2.duel import asked, duel, landing


@pytest.mark.parametrize(
    ("ann", "bob", "dice"),
    [
        ("", "", "wound=1,4"),
        ("", "w=2", "wound=4,1,5"),
        ("", "save=4+", "wound=4,4,4,4,4 save=5,2"),
        ("", "save=4+", "wound=1,4 save=2"),
        ("", "save=3+/2d6", "wound=4 save=1,1"),
        ("weapon-damage=d3", "save=4+ w=3", "wound=4 save=2 damage=3"),
    ],
)
def test_fewer_dice_are_enough_when_they_kill(ann, bob, dice):
    game = duel(ann, bob)
    game(f"{landing(5)} {dice}")
    assert (game["Bob"]["out"], game.waiting) == (True, None)
    assert not game.fight.whatif("break-off-hits=yes").first_difference


@pytest.mark.parametrize(
    ("bob", "dice", "question"),
    [
        ("", "", ("Ann", "wound", 5)),
        ("", "wound=1,2", ("Ann", "wound", 3)),
        ("w=2", "wound=4", ("Ann", "wound", 4)),
        ("save=4+", "wound=4", ("Ann", "wound", 4)),
        ("save=4+", "wound=4 save=6", ("Ann", "wound", 4)),
        ("save=4+", "wound=4 save=roll", ("Ann", "wound", 4)),
        ("save=4+", "wound=4,4,4,1,1 save=6", ("Bob", "save", 2)),
        ("save=4+ w=2", "wound=4,4,4,1,1 save=1", ("Bob", "save", 2)),
    ],
)
def test_otherwise_all_the_rest_are_asked_for_at_once(bob, dice, question):
    game = duel(bob=bob)
    game(f"{landing(5)} {dice}")
    assert asked(game) == question
    assert game["Bob"]["wounds"] == game["Bob"]["w"]


def test_dice_that_were_not_enough_still_count_when_the_rest_come():
    game = duel(bob="save=4+ w=2")
    game(f"{landing(4)} wound=4 save=1")
    game.fight.answer("wound=1,5,6")
    assert asked(game) == ("Bob", "save", 2)
    game.fight.answer("2")
    assert (game["Bob"]["out"], game.waiting) == (True, None)


def test_a_whatif_in_which_they_no_longer_kill_stops_for_the_rest():
    game = duel()
    game(f"{landing(3)} wound=4")
    assert "Ann's wound" in game.fight.whatif("2:t=4").stopped.reason
