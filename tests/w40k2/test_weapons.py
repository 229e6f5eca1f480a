import pytest

from tests.w40k2.duel import duel, landing

TOUGH = "t=5 w=5 save=2+"


@pytest.mark.parametrize(
    "ann",
    [
        "s=5 weapon-s=4 weapon-save=-3",
        "s=5 weapon-s=6 weapon-save=-1",
        "s=5 weapon-s=4 weapon-save=-2 weapon-damage=d3",
        "s=4 weapon-damage=2",
    ],
)
def test_the_winner_chooses_when_each_is_better_in_some_way(ann):
    game = duel(ann, TOUGH)
    game(landing(1))
    assert game.waiting == ("Ann", "using")


@pytest.mark.parametrize(
    ("ann", "words", "wound", "save", "left"),
    [
        ("s=3 weapon-s=6 weapon-save=-3 weapon-damage=2", "", 3, 5, 3),
        ("s=6 weapon-s=4 weapon-save=-1", "", 3, 5, 4),
        ("s=4 weapon-s=4 weapon-save=-1", "", 5, 3, 4),
        ("s=4 weapon-save=-3", "", 5, 5, 4),
        ("s=5 weapon-s=4 weapon-save=-3 weapon-damage=3", "using=own", 4, 4, 4),
        ("s=5 weapon-s=4 weapon-save=-3 weapon-damage=3", "using=weapon", 5, 5, 2),
        ("weapon=knife pistol.weapon-s=5 pistol.weapon-save=-1", "with=pistol", 4, 3, 4),
        ("weapon=knife pistol.weapon-s=5 pistol.weapon-save=-1", "", 6, 2, 4),
    ],
)
def test_strength_save_modifier_and_damage_come_from_the_same_one(ann, words, wound, save, left):
    game = duel(ann, TOUGH)
    game(f"{landing(1)} {words} wound=6 save=1")
    assert (game.needed("wound"), game.needed("save")) == ([wound], [save])
    assert game["Bob"]["wounds"] == left


def test_a_save_modifier_may_be_given_without_its_minus_sign():
    assert duel("weapon-save=2")["Ann"]["weapon-save"] == -2


@pytest.mark.parametrize(
    ("ann", "bob", "needed"),
    [
        ("s=4 weapon-s=5", "t=4", 3),
        ("s=5 weapon-s=4 weapon-save=-3", "t=4", 3),
        ("s=5 weapon-s=4 weapon-save=-3", "t=4 save=5+", 3),
        ("s=6 weapon-s=5 weapon-save=-4", "t=3 save=2+", 2),
        ("s=5 weapon-s=4 weapon-save=-2 weapon-damage=d3", "t=4 w=1 save=2+", 3),
        ("s=5 weapon-s=4 weapon-save=-3", "t=8 save=2+", 6),
    ],
)
def test_an_edge_that_is_no_use_against_this_opponent_gives_a_default(ann, bob, needed):
    game = duel(ann, bob)
    game(landing(1))
    assert (game.waiting, game.needed("wound")) == (("Ann", "wound"), [needed])


def test_the_choice_says_what_each_would_do():
    game = duel("s=5 weapon-s=4 weapon-save=-3", TOUGH)
    game(landing(1))
    assert "own (S 5, save -2, damage 1) or weapon (S 4, save -3, damage 1)" in game.told


def test_a_typed_choice_stands_though_the_other_would_do_better_here():
    game = duel("s=5 weapon-s=4 weapon-save=-3", "t=4")
    game(f"{landing(1)} using=weapon wound=3")
    assert (game.needed("wound"), game["Bob"]["out"]) == ([4], False)


@pytest.mark.parametrize(("save", "is_asked"), [("5+", False), ("4+", True), ("10+/2d6", True)])
def test_a_save_modifier_is_of_use_only_until_the_save_is_gone(save, is_asked):
    """Own S 5 is -2, which leaves a 4+ a 6 and a 10+ a 12. The weapon's -3 leaves neither."""
    game = duel("s=5 weapon-s=4 weapon-save=-3", f"t=4 save={save}")
    game(landing(1))
    assert game.waiting == ("Ann", "using" if is_asked else "wound")


def test_a_weapon_that_always_wounds_is_the_default_over_a_2():
    game = duel("s=9 weapon-save=-1 qualities=always-wounds", "t=3")
    game(landing(1))
    assert game["Bob"]["out"]


def test_nothing_is_offered_when_there_is_one_way_to_strike():
    game = duel()
    game(landing(1))
    assert "may use" not in game.told


def test_with_a_third_weapon_the_choice_names_those_worth_using():
    game = duel("weapon=sword weapon-save=-3 pistol.weapon-s=6", "save=3+", "book=full")
    game(landing(1))
    assert "weapon (S 3, save -3, damage 1) or pistol (S 6, save 0, damage 1)" in game.told


@pytest.mark.parametrize(
    ("second", "using", "needed", "is_warned"),
    [("club", "own", 2, True), ("club", "weapon", 2, False), ("pistol", "own", 4, False)],
)
def test_own_strength_gives_way_to_a_better_weapon_unless_a_pistol_is_carried(
    second, using, needed, is_warned
):
    game = duel(f"weapon=axe weapon-s=5 {second}.weapon-s=4")
    game(f"{landing(1)} using={using}")
    assert game.needed("wound") == [needed]
    assert ("using=own has no effect: weapon is" in game.told) is is_warned


@pytest.mark.parametrize("modifier", ["13", "-13"])
def test_a_save_modifier_is_12_at_most(modifier):
    duel().refuses(f"set Ann weapon-save={modifier}", "from -12 to 0")
