import pytest

from tests.w40k2.duel import asked, duel, landing


@pytest.mark.parametrize(("s", "needed"), [(2, 3), (3, 3), (4, 4), (5, 5), (8, 8), (9, 9), (10, 9)])
def test_strength_takes_from_one_to_six_off_the_save(s, needed):
    game = duel(f"s={s}", "save=3+/2d6")
    game(f"{landing(1)} wound=6")
    assert game.needed("save") == [needed]


def test_there_is_one_save_for_each_wound():
    game = duel("s=4", "save=3+ w=5")
    game(f"{landing(4)} wound=6,1,6,6")
    assert asked(game) == ("Bob", "save", 3)
    game.fight.answer("3,4,1")
    assert game["Bob"]["wounds"] == 3


@pytest.mark.parametrize(
    ("ann", "bob", "is_asked"),
    [
        ("", "", False),
        ("", "save=6+", True),
        ("s=4", "save=6+", False),
        ("s=9", "save=6+/2d6", True),
        ("s=9", "save=7+/2d6", False),
    ],
)
def test_a_save_is_only_asked_for_if_it_can_be_made(ann, bob, is_asked):
    game = duel(ann, bob)
    game(f"{landing(1)} wound=6")
    assert (bool(game.waiting), game["Bob"]["out"]) == (is_asked, not is_asked)


def test_on_two_dice_the_modifier_comes_off_the_total_of_each_pair():
    game = duel("s=7", "save=3+/2d6 w=5")
    game(f"{landing(3)} wound=6,6,6 save=3,4,5,1,1,6")
    assert (game["Bob"]["wounds"], game.waiting) == (4, None)
    assert "Bob fails 1 save" in game.told
    game("round", f"{landing(1)} wound=6")
    assert (game.last.question.count, game.last.question.sides) == (2, 6)


def test_saves_on_two_dice_stop_when_the_model_is_dead():
    game = duel(bob="save=3+/2d6")
    game(f"{landing(3)} wound=6,6,6 save=4,4,1,1")
    assert (game["Bob"]["out"], game.waiting) == (True, None)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("3", "3+"), ("2+", "2+"), ("3+/2D6", "3+/2d6"), ("12/2d6", "12+/2d6"), ("None", "none")],
)
def test_a_save_may_be_written_in_several_ways(typed, stored):
    assert duel(f"save={typed}")["Ann"]["save"] == stored


@pytest.mark.parametrize("typed", ["1+", "7+", "13+/2d6", "3+/3d6", "3++", "power"])
def test_a_save_that_is_none_of_them_is_refused(typed):
    duel().refuses(f"set Ann save={typed}", "save cannot be")
