"""The listed weapons, armour and fields. Bob has T 6, 9 wounds and a 3+ save on 2d6."""

import pytest

from combat_es import Refused
from tests.support.games import Game
from tests.w40k2.duel import profile


def armed(gear, bob="t=6 w=9 save=3+/2d6", options=""):
    return Game(f"""
        fight Duel rules=w40k2 {options}
        add Ann side=blue bs=4 {profile()} gear="{gear}"
        add Bob side=red {profile(bob)}
    """)


def win(game, rest=""):
    """Ann wins by one hit."""
    dice = ",".join("3" * (1 + game["Ann"]["two-weapons"]))
    game(f"Ann attack Bob Ann.dice={dice} Bob.dice=3 mod=1 parry=none {rest}")


@pytest.mark.parametrize(
    ("weapon", "to_wound", "to_save", "parries"),
    [
        ("sword", 6, 3, 1),
        ("axe", 6, 3, 0),
        ("chainsword", 6, 4, 1),
        ("power sword", 5, 6, 1),
        ("power axe", 5, 5, 0),
        ("two-handed power axe", 4, 6, 0),
        ("power maul", 5, 6, 0),
        ("power fist", 2, 8, 0),
        ("chainfist", 2, 9, 0),
        ("lightning claws", 2, 8, 2),
        ("crozius", 5, 6, 0),
        ("bolt pistol", 6, 4, 0),
        ("hand flamer", 6, 5, 0),
        ("plasma pistol", 4, 4, 0),
        ("meltagun", 6, 3, 0),
    ],
)
def test_in_close_combat(weapon, to_wound, to_save, parries):
    game = armed(weapon)
    win(game, "wound=6")
    assert (game.needed("wound"), game.needed("save")) == ([to_wound], [to_save])
    assert game["Ann"]["parries"] == parries


def test_a_thunder_hammer_wounds_without_a_roll():
    game = armed("thunder hammer", "t=10 w=9 save=3+")
    win(game, "damage=5")
    assert game["Bob"]["wounds"] == 4


def test_a_lance_adds_two_to_one_charge():
    game = armed("hunting lance", "w=9")
    game("Ann attack Bob charge Ann.dice=3 Bob.dice=5 wound=1")
    assert (game["Ann"]["score"], game.needed("wound")) == (3 + 3 + 1 + 2, [2])
    game("round", "Ann attack Bob charge Ann.dice=3 Bob.dice=3 wound=1")
    assert (game["Ann"]["score"], game.needed("wound")) == (3 + 3 + 1, [4])


@pytest.mark.parametrize(
    ("gear", "has_two"),
    [("chainsword, bolt pistol", True), ("chainsword, boltgun", False), ("lightning claws", True)],
)
def test_two_weapons(gear, has_two):
    assert armed(gear)["Ann"]["two-weapons"] is has_two


@pytest.mark.parametrize(
    ("using", "needed"),
    [("", 6), ('using="Power Fist"', 2), ("using=power-fist", 2), ("using=pistol", 4)],
)
def test_using_names_any_weapon(using, needed):
    game = armed("boltgun, chainsword, power fist, plasma pistol")
    win(game, using)
    assert game.needed("wound") == [needed]


@pytest.mark.parametrize("using", ["boltgun", "spoon"])
def test_using_refuses_what_cannot_be_used(using):
    with pytest.raises(Refused, match="chainsword"):
        win(armed("boltgun, chainsword"), f"using={using}")


def test_the_full_book_takes_the_best_weapon():
    game = armed("chainsword, power fist", options="book=full")
    win(game)
    assert game.needed("wound") == [2]


def test_a_shot_finds_the_gun():
    game = armed("power fist, bolt pistol", "t=4")
    game("Ann shoot Bob hit=2")
    assert game.needed("wound") == [4]


@pytest.mark.parametrize(
    ("armour", "gun", "needed"),
    [
        ("flak", "", 6),
        ("flak", "qualities=blast", 5),
        ("mesh", "", 5),
        ("carapace", "", 4),
        ("power armour", "qualities=blast", 3),
    ],
)
def test_armour(armour, gun, needed):
    game = armed("laspistol", "")
    game(f'set Bob gear="{armour}"', f"set Ann bs=5 {gun}", "Ann shoot Bob hit=6 wound=6")
    assert game.needed("save") == [needed]


@pytest.mark.parametrize(
    ("field", "needed"), [("refractor", 5), ("conversion", 4), ("displacer", 3)]
)
def test_a_field_is_unmodified_and_comes_before_armour(field, needed):
    game = armed("boltgun", "w=9 save=3+")
    game(f'set Bob gear="{field} field"', f"Ann shoot Bob hit=6 wound=6 field={needed}")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 9)
    game(f"Ann shoot Bob hit=6 wound=6 field={needed - 1}")
    assert game.waiting == ("Bob", "save")


def test_a_lance_is_kept_until_a_charge():
    game = armed("hunting lance", "w=9")
    win(game, "wound=1")
    assert (game["Ann"]["score"], game["Ann"]["expended"]) == (3 + 3 + 1, None)


def test_a_charge_uses_up_no_other_weapon():
    game = armed("power fist")
    win(game, "charge wound=1,1")
    game("round")
    win(game)
    assert game.needed("wound") == [2]


@pytest.mark.parametrize(("more", "has_two"), [("", True), ("two-weapons=no", False)])
def test_gear_on_set_counts_the_weapons_unless_the_line_says(more, has_two):
    game = armed("chainsword")
    game(f'set Ann gear="bolt pistol" {more}')
    assert game["Ann"]["two-weapons"] is has_two


def test_a_shot_finds_a_gun_that_is_no_pistol():
    game = armed("power fist, boltgun", "t=4")
    game("Ann shoot Bob hit=2")
    assert game.needed("wound") == [4]


def test_a_pistol_need_not_have_the_name():
    game = armed("power fist, hand flamer", "t=4")
    win(game, "using=pistol")
    assert game.needed("wound") == [4]
