import pytest

from tests.w40k_rpg.skirmish import melee, skirmish


@pytest.mark.parametrize("line", ["move-far", "close-on Ork"])
@pytest.mark.parametrize(
    ("profile", "needed"), [("ag=39", 18), ("ag=40", 24), ("top-speed=29", 29), ("top-speed=0", 0)]
)
def test_the_slow_test_toughness_less_the_metres_short_of_thirty(line, profile, needed):
    game = skirmish(Ana=profile)
    game(f"Ana {line}")
    assert (game.waiting, game.needed("toughness")) == (("Ana", "toughness"), [needed])


@pytest.mark.parametrize("profile", ["ag=50", "ag=10 top-speed=30"])
def test_the_fast_do_not_test(profile):
    game = skirmish(Ana=profile)
    game("Ana close-on Ork")
    assert game.waiting is None


def test_moves_that_keep_to_a_place_do_not_tire():
    game = skirmish(Ana="ag=10")
    game("Ana back-off")
    assert game.waiting is None


@pytest.mark.parametrize(
    ("roll", "first", "only_war"), [(1, 0, 0), (20, 0, 0), (21, 0, 1), (29, 0, 1), (30, 1, 2)]
)
def test_each_degree_of_failure_is_a_level_of_fatigue(roll, first, only_war):
    for edition, levels in (("first", first), ("only-war", only_war)):
        game = skirmish(f"edition={edition}", Ana="top-speed=20")
        game(f"Ana move-far toughness={roll}")
        assert game["Ana"]["fatigue"] == levels


@pytest.mark.parametrize(("roll", "fatigue", "out"), [(39, 3, False), (40, 4, True)])
def test_levels_add_up_and_more_than_the_toughness_bonus_put_him_out(roll, fatigue, out):
    game = skirmish(Ana="top-speed=20 fatigue=1")
    game(f"Ana close-on Ork toughness={roll}")
    assert (game["Ana"]["fatigue"], game["Ana"]["out"]) == (fatigue, out)


def test_any_fatigue_is_minus_ten_once_to_attack_and_defend():
    game = melee(Ana="fatigue=3", Ork="fatigue=1")
    game("Ana attack Ork hit=5 defence=parry")
    assert (game.needed("hit"), game.needed("defend")) == ([30], [30])


def test_mod_goes_on_the_toughness_test():
    game = skirmish(Ana="top-speed=20")
    game("Ana move-far mod=5")
    assert game.needed("toughness") == [25]


@pytest.mark.parametrize(
    ("edits", "out"), [("fatigue=3", False), ("fatigue=4", True), ("fatigue=4 out=no", False)]
)
def test_fatigue_that_the_referee_sets_counts_too(edits, out):
    game = skirmish()
    game(f"set Ana {edits}")
    assert game["Ana"]["out"] is out


@pytest.mark.parametrize(("roll", "outcome"), [(20, "fresh"), (21, "winded"), (30, "tired")])
def test_a_failure_by_less_than_a_degree_is_told_as_such(roll, outcome):
    game = skirmish(Ana="top-speed=20")
    game(f"Ana move-far toughness={roll}")
    assert game.outcomes[-1] == f"exertion.{outcome}"
