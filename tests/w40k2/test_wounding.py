import pytest

from tests.w40k2.duel import asked, duel, landing


@pytest.mark.parametrize(("t", "needed"), [(1, 2), (3, 2), (4, 3), (5, 4), (6, 5), (7, 6), (8, 6)])
def test_the_roll_to_wound_goes_by_toughness_less_strength(t, needed):
    game = duel("s=5", f"t={t} w=9")
    game(f"{landing(6)} wound=1,2,3,4,5,6")
    assert game.needed("wound") == [needed]
    assert game["Bob"]["wounds"] == 9 - (7 - needed)


def test_toughness_four_above_strength_cannot_be_wounded_and_no_die_is_asked_for():
    game = duel(bob="t=7")
    game(landing(2))
    assert (game.waiting, game.outcomes[-1]) == (None, "to-wound.cannot")


def test_a_table_with_the_book_can_correct_the_chart():
    game = duel(bob="t=7", options="to-wound=2,3,4,5,6,6,6")
    game(f"{landing(1)} wound=6")
    assert game["Bob"]["out"]


def test_a_model_is_out_at_no_wounds_and_nothing_spills_over():
    game = duel(bob="w=2")
    game("add Cat side=red", f"{landing(1)} wound=4")
    assert (game["Bob"]["wounds"], game["Bob"]["out"]) == (1, False)
    game("round", f"{landing(3)} wound=4,5,6")
    assert (game["Bob"]["wounds"], game["Bob"]["out"], game["Cat"]["wounds"]) == (0, True, 1)


def test_the_referee_may_take_the_last_wound():
    game = duel(bob="w=2")
    game("set Bob wounds-=1")
    assert not game["Bob"]["out"]
    game("set Bob wounds-=1", "add Cat wounds=0")
    assert game["Bob"]["out"]
    assert game["Cat"]["out"]


def test_each_unsaved_wound_costs_the_weapons_damage():
    game = duel("weapon-damage=2", "w=7")
    game(f"{landing(3)} wound=4,1,4")
    assert game["Bob"]["wounds"] == 3


def test_damage_dice_are_rolled_for_each_wound():
    game = duel("weapon-damage=d3+1", "w=9")
    game(f"{landing(2)} wound=4,4 damage=3,1")
    assert (game["Bob"]["wounds"], game.waiting) == (3, None)


@pytest.mark.parametrize(
    ("wound", "damage"), [("4,4,4", ""), ("4,4,1", "damage=2"), ("4,4,1", "damage=3")]
)
def test_no_damage_die_is_asked_for_once_death_is_certain(wound, damage):
    game = duel("weapon-damage=d3", "w=3")
    game(f"{landing(3)} wound={wound} {damage}")
    assert (game.waiting, game["Bob"]["out"]) == (None, True)
    assert game.outcomes.count("death.killed") == 1


def test_a_damage_die_that_can_matter_is_asked_for():
    game = duel("weapon-damage=d3", "w=3")
    game(f"{landing(2)} wound=4,4 damage=1")
    assert asked(game) == ("Ann", "damage", 1)


def test_damage_never_heals():
    game = duel("weapon-damage=d6-3", "w=2")
    game(f"{landing(1)} using=weapon wound=4 damage=1")
    assert game["Bob"]["wounds"] == 2
