import pytest

from tests.wfrp2.duel import duel

ARCHER = "weapon=bow damage=5 knife.damage=sb-2 axe.damage=sb+1"


@pytest.mark.parametrize(
    "words", ["knife", "Knife", '"her knife"', '"swaps the bow for a knife"', "with=knife"]
)
def test_a_weapon_that_the_line_names_is_then_in_hand(words):
    game = duel(ARCHER)
    game(f"Ann ready {words}", "Ann attack Bob hit=1 damage=6")
    assert (game["Ann"]["weapon"], game["Bob"]["wounds"]) == ("knife", 12 - 4)


@pytest.mark.parametrize("words", ["", "lantern", '"a pickaxe"', "bow"])
def test_anything_else_leaves_the_weapon_as_it_was(words):
    game = duel(ARCHER)
    game(f"Ann ready {words}")
    assert game["Ann"]["weapon"] == "bow"


def test_two_new_weapons_are_refused_with_the_way_to_choose():
    duel(ARCHER).refuses('Ann ready "knife and axe"', "with=knife or with=axe")
