import pytest

from tests.w40k_rpg.skirmish import add, muster, skirmish

FOUR = {"Ana": "", "Brann": "", "Ork": "", "Grot": ""}


def ranges(game, name):
    """To the others, in the order they were added."""
    return [game[name][f"ranges.{other}"] for other in game.state["fighters"] if other != name]


def test_each_side_starts_in_its_own_place():
    game = muster(**FOUR, Wolf="side=wild")
    assert ranges(game, "Ana") == ["nearby", "far", "far", "far"]
    assert ranges(game, "Grot") == ["far", "far", "nearby", "far"]


@pytest.mark.parametrize("option", ["apart=nearby", "far=no"])
def test_all_start_in_one_place_when_nearby_or_without_room(option):
    assert ranges(muster(option, **FOUR), "Ana") == ["nearby"] * 3


def test_a_late_arrival_comes_in_where_his_side_began():
    game = skirmish()
    game("Ana pass", "Ork close-on Ana", add("Grot", "init=1"))
    assert ranges(game, "Grot") == ["far", "far"]


def test_a_new_place_is_never_one_where_a_side_began():
    game = skirmish()
    game("Ana close-on Ork", "Ork move-far", add("Brann", "init=1"))
    assert ranges(game, "Brann") == ["far", "far"]


def test_an_add_line_may_name_a_place_in_any_letter_case():
    game = muster(Ana="place=Roof", Ork="", Grot="place=roof")
    assert ranges(game, "Grot") == ["nearby", "far"]
    assert game["Grot"]["place"] == "Roof"


def test_an_add_line_may_give_a_range():
    game = muster(Ana="", Brann="", Ork="ranges.Ana=engaged")
    assert ranges(game, "Ork") == ["engaged", "nearby"]
    assert game["Ana"]["ranges.Ork"] == "engaged"


def test_a_fighter_put_somewhere_else_does_not_take_his_side_with_him():
    game = muster(Ana="", Ork="ranges.Ana=engaged", Grot="")
    assert ranges(game, "Grot") == ["far", "far"]


def test_setting_a_near_range_moves_the_fighter_to_that_place():
    game = muster(**FOUR)
    game("set Ana ranges.Ork=close")
    assert ranges(game, "Ana") == ["far", "close", "nearby"]
    assert ranges(game, "Ork") == ["close", "far", "nearby"]


def test_setting_a_near_range_in_the_same_place_leaves_the_others():
    game = muster("apart=nearby", **FOUR)
    game("set Ana ranges.Ork=engaged", "set Ana ranges.Grot=close")
    assert ranges(game, "Ana") == ["nearby", "engaged", "close"]


def test_setting_a_far_range_moves_the_fighter_out_of_the_place():
    game = muster(**FOUR)
    game("set Ana ranges.Brann=long")
    assert ranges(game, "Ana") == ["long"] * 3
    assert ranges(game, "Brann") == ["long", "far", "far"]


def test_setting_a_lesser_far_range_brings_in_whoever_kept_further():
    game = muster(**FOUR | {"Ork": "band=extreme"})
    game("set Ana ranges.Ork=long")
    assert ranges(game, "Ana") == ["nearby", "long", "far"]
    game("set Ork ranges.Brann=far")
    assert ranges(game, "Ana") == ["nearby", "far", "far"]


def test_several_ranges_may_be_set_at_once():
    game = muster(**FOUR)
    game("set Ana ranges.Ork=extreme ranges.Grot=long ranges.Brann=close")
    assert ranges(game, "Ana") == ["close", "extreme", "long"]


@pytest.mark.parametrize(
    "given", ["ranges.Brann=close ranges.Ork=close", "ranges.Grot=close ranges.Ork=far"]
)
def test_ranges_that_no_place_gives_are_refused(given):
    muster(**FOUR).refuses(f"set Ana {given}", "No place gives Ana all those ranges")


def test_nobody_has_a_range_to_himself():
    muster().refuses("set Ana ranges.Ana=close", "Ana has no range to Ana")


def test_setting_a_place_or_a_band_sets_the_ranges():
    game = muster(**FOUR)
    game("set Ana ranges.Brann=close", "set Ana place=a band=long")
    assert ranges(game, "Ana") == ["close", "long", "long"]
    game("set Ana place=b")
    assert ranges(game, "Ana") == ["long", "nearby", "nearby"]
    game("set Ana place=none")
    assert ranges(game, "Ana") == ["long"] * 3


def test_ranges_follow_a_rename_and_forget_the_removed():
    game = muster(**FOUR)
    game("set Ana ranges.Ork=engaged", "set Ork name=Nob", "remove Grot")
    shown = {field: value for field, value in game["Ana"].items() if field.startswith("ranges")}
    assert shown == {"ranges.Brann": "far", "ranges.Nob": "engaged"}


def test_survivors_begin_the_next_fight_together_with_only_their_hurts():
    game = muster(**FOUR)
    game("set Ana ranges.Ork=engaged wounds=3 fatigue=1 critical=2 cover=4 jammed=yes band=long")
    ana = game.log.start("fight Next from=Test keep=blue").state["fighters"]["Ana"]
    assert (ana["wounds"], ana["fatigue"], ana["critical"]) == (3, 1, 2)
    assert (ana["cover"], ana["jammed"], ana["band"]) == (0, False, "far")
    assert ana["ranges.Brann"] == "nearby"


def test_places_go_on_past_z():
    game = muster(**{f"Stray{number}": f"side=side{number}" for number in range(28)})
    assert game["Stray27"]["place"] == "AB"
    assert set(ranges(game, "Stray27")) == {"far"}


def test_setting_a_range_to_what_it_is_changes_no_other():
    game = muster(**FOUR | {"Ork": "band=long"})
    game("set Ana ranges.Ork=long")
    assert ranges(game, "Ana") == ["nearby", "long", "far"]


def test_two_who_are_set_to_no_place_each_get_their_own():
    game = muster()
    game("set Ana place=none", "set Ork place=none")
    assert ranges(game, "Ana") == ["far"]
