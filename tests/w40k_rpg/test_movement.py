import pytest

from tests.w40k_rpg.skirmish import melee, skirmish


def test_moving_far_leaves_friend_and_foe_and_takes_the_whole_turn():
    game = melee("apart=nearby", Ana="band=long", Brann="", Ork="")
    game("Ana move-far")
    assert (game["Ana"]["ranges.Brann"], game["Ork"]["ranges.Ana"]) == ("far", "far")
    assert game.state["turn"] == "Brann"


def test_moving_far_is_refused_where_there_is_no_room():
    skirmish("far=no").refuses("Ana move-far", "no room")


@pytest.mark.parametrize("band", ["far", "long", "extreme"])
def test_closing_is_one_full_action_from_any_band(band):
    game = skirmish(Ana="band=long", Brann="", Ork=f"band={band}", Grot="")
    game("Ana close-on Ork")
    assert [game["Ana"][f"ranges.{each}"] for each in ("Brann", "Ork", "Grot")] == [
        "far",
        "nearby",
        "nearby",
    ]
    assert game.state["turn"] == "Brann"


def test_backing_off_is_a_half_action_for_each_band():
    game = skirmish(Ana="", Brann="", Ork="")
    game("Ana back-off")
    assert (game["Ork"]["ranges.Ana"], game.state["turn"]) == ("long", "Ana")
    game("Ana back-off")
    assert (game["Ork"]["ranges.Ana"], game.state["turn"]) == ("extreme", "Brann")
    assert (game["Brann"]["ranges.Ana"], game["Brann"]["ranges.Ork"]) == ("nearby", "far")


def test_the_greater_of_two_bands_counts():
    game = skirmish(Ork="band=long")
    game("Ana back-off")
    assert game["Ana"]["ranges.Ork"] == "long"
    game("Ana back-off")
    assert game["Ana"]["ranges.Ork"] == "extreme"


@pytest.mark.parametrize(("range", "left"), [(1, 2), (15, 2), (16, 1), (0, 1), ("none", 1)])
def test_backing_off_to_long_is_free_with_a_short_gun(range, left):
    game = skirmish(Ana=f"range={range}")
    game("Ana back-off")
    assert game["Ana"]["half-actions"] == left


def test_backing_off_to_extreme_is_never_free():
    game = skirmish(Ana="range=15 band=long")
    game("Ana back-off")
    assert game["Ana"]["half-actions"] == 1


def test_approaching_goes_to_close_and_then_point_blank_of_that_target_alone():
    game = skirmish("apart=nearby", Ana="", Ork="", Grot="")
    game("Ana approach Ork")
    assert game["Ork"]["ranges.Ana"] == "close"
    game("Ana approach Ork")
    assert (game["Ork"]["ranges.Ana"], game["Grot"]["ranges.Ana"]) == ("point-blank", "nearby")
    assert game.state["turn"] == "Ork"


@pytest.mark.parametrize("range", ["nearby", "close", "point-blank"])
def test_engaging_is_a_half_action_from_anywhere_in_the_place(range):
    game = skirmish(Ork=f"ranges.Ana={range}")
    game("Ana engage Ork")
    assert (game["Ork"]["ranges.Ana"], game["Ana"]["half-actions"]) == ("engaged", 1)


def test_disengaging_leaves_every_melee_for_a_full_action():
    game = melee("apart=nearby", Ana="", Ork="", Grot="ranges.Ana=engaged ranges.Ork=close")
    game("Ana disengage")
    assert (game["Ana"]["ranges.Ork"], game["Grot"]["ranges.Ana"]) == ("nearby", "nearby")
    assert (game["Grot"]["ranges.Ork"], game.state["turn"]) == ("close", "Ork")


@pytest.mark.parametrize(
    ("range", "line", "why"),
    [
        ("nearby", "close-on Ork", "already in the same place"),
        ("nearby", "back-off", "not far away: every enemy"),
        ("nearby", "disengage", "not engaged"),
        ("point-blank", "attack Ork", "not engaged with Ork"),
        ("extreme", "back-off", "already at extreme"),
        ("far", "approach Ork", "another place"),
        ("long", "engage Ork", "another place"),
        ("far", "aid Ork", "another place"),
        ("far", 'touch Ork "a slap"', "another place"),
        ("point-blank", "approach Ork", "already point-blank"),
        ("engaged", "approach Ork", "already engaged"),
        ("engaged", "engage Ork", "already engaged"),
    ],
)
def test_a_move_that_makes_no_sense_from_there_is_refused(range, line, why):
    game = skirmish()
    game(f"set Ana ranges.Ork={range}")
    game.refuses(f"Ana {line}", why)


def test_a_fallen_enemy_does_not_stop_anyone_backing_off():
    game = skirmish(Ana="", Ork="", Grot="ranges.Ana=engaged out=yes")
    game("Ana back-off")
    assert game["Ana"]["ranges.Ork"] == "long"


def test_two_who_move_far_are_far_from_each_other():
    game = skirmish("apart=nearby")
    game("Ana move-far", "Ork move-far")
    assert (game["Ana"]["place"], game["Ork"]["place"]) == ("B", "C")
    assert game["Ana"]["ranges.Ork"] == "far"


def test_one_with_an_enemy_at_hand_may_back_off_from_those_elsewhere():
    game = skirmish(Ana="", Ork="", Grot="")
    game("set Ork ranges.Ana=nearby", "Ana back-off")
    assert (game["Ana"]["ranges.Ork"], game["Ana"]["ranges.Grot"]) == ("nearby", "long")


def test_backing_off_from_one_who_is_further_still_claims_no_new_range():
    game = skirmish(Ork="band=extreme")
    game("Ana back-off")
    assert (game.outcomes, game["Ana"]["ranges.Ork"]) == (["back-off.no-further"], "extreme")
