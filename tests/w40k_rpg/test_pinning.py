import pytest

from tests.w40k_rpg.skirmish import lost, melee, skirmish

THREE = {"Ana": "", "Ork": "", "Grot": "", "Nob": ""}


def test_suppressing_fire_makes_each_target_test_at_minus_twenty():
    game = skirmish(**THREE)
    game("Ana suppress Ork Grot pinning=20,21 victim=1 hit=90")
    assert [game[name]["pinned"] for name in ("Ork", "Grot", "Nob")] == [False, True, False]


@pytest.mark.parametrize("edition", ["first", "only-war"])
def test_its_burst_is_at_minus_twenty_at_the_target_that_the_die_picks(edition):
    game = skirmish(f"edition={edition}", **THREE)
    line = "Ana suppress Nob Ork Grot pinning=1,1,1 hit=5 defence=none damage=3,4"
    game.refuses(f"{line} victim=4", "A d3 has no face 4")
    game(f"{line} victim=1 mod=1")
    assert (game.needed("hit"), lost(game, "Nob"), lost(game, "Ork")) == ([21], 7, 0)


@pytest.mark.parametrize(("rof", "mode"), [("S/3/-", ""), ("S/3/10", "mode=semi")])
def test_the_burst_is_semi_auto_if_that_is_asked_for_or_all_there_is(rof, mode):
    game = skirmish(Ana=f"rof={rof}")
    game(f"Ana suppress Ork {mode} pinning=1 hit=5 defence=none damage=3")
    assert (lost(game, "Ork"), game.waiting) == (3, None)


def test_targets_out_of_reach_cannot_be_suppressed():
    skirmish(Ana="range=7").refuses("Ana suppress Ork", "too short a range")


@pytest.mark.parametrize("ork", ["pinned=yes", "ranges.Brann=engaged"])
def test_those_already_pinned_or_engaged_do_not_test(ork):
    game = skirmish(Ana="", Brann="", Ork=ork)
    game("Ana suppress Ork")
    assert game.waiting == ("Ana", "hit")


@pytest.mark.parametrize(
    "move", ["move-far", "close-on Ork", "back-off", "approach Brann", "engage Brann"]
)
def test_the_pinned_cannot_change_their_ranges(move):
    skirmish(Ana="pinned=yes", Brann="", Ork="").refuses(f"Ana {move}", "pinned, and cannot move")


def test_the_pinned_have_one_half_action_and_shoot_at_minus_twenty():
    game = skirmish(Ana="pinned=yes")
    game.refuses("Ana shoot Ork mode=semi", "pinned, and has only a half action")
    game("Ana shoot Ork hit=90 pinning=99")
    assert (game.needed("hit"), game.state["turn"]) == ([20], "Ork")


def test_the_referee_may_allow_the_pinned_a_full_action():
    game = skirmish(Ana="pinned=yes")
    game('Ana overwatch force="zeal"')
    assert (game["Ana"]["overwatch"], game.waiting) == (4, None)


@pytest.mark.parametrize(("roll", "pinned"), [(70, False), (71, True)])
@pytest.mark.parametrize("line", ["pass", "take-cover ap=2"])
def test_the_pinned_test_as_their_turn_ends_at_plus_thirty_if_not_shot_at(line, roll, pinned):
    game = skirmish(Ana="pinned=yes")
    game(f"Ana {line} pinning={roll}")
    assert (game["Ana"]["pinned"], game.state["turn"]) == (pinned, "Ork")


@pytest.mark.parametrize("fire", ["shoot Ork", "suppress Grot Ork pinning=1 victim=1"])
def test_any_fire_since_his_last_turn_takes_that_bonus_away(fire):
    game = skirmish(Ana="", Ork="pinned=yes", Grot="")
    game(f"Ana {fire} hit=90", "Ork pass pinning=99")
    assert game.needed("pinning") == [40]
    game("Grot pass", "Ana pass", "Ork pass")
    assert game.needed("pinning") == [70]


def test_a_turn_that_the_next_fighter_ends_has_its_test_too():
    game = skirmish()
    game("Ana aim", "set Ana pinned=yes", "Ork aim")
    assert game.waiting == ("Ana", "pinning")


def test_being_engaged_ends_it():
    game = skirmish("apart=nearby", Ork="pinned=yes")
    game("Ana engage Ork")
    assert not game["Ork"]["pinned"]
    assert not melee(Ana="pinned=yes")["Ana"]["pinned"]


def test_the_die_picks_between_two_targets_and_none_is_rolled_for_one():
    game = skirmish(**THREE)
    game("Ana suppress Ork Grot pinning=1,1 victim=2 hit=5 defence=none damage=3,4")
    assert (lost(game, "Ork"), lost(game, "Grot")) == (0, 7)
    game("Ork suppress Ana pinning=1 hit=90")
    assert game.outcomes == ["pinning.steady", "to-hit.miss"]


def test_a_forced_action_takes_nothing_from_a_pinned_fighters_turn():
    game = skirmish()
    game("Ana aim", "set Ana pinned=yes", "Ana take-cover ap=2 force=luck")
    assert (game["Ana"]["half-actions"], game.state["turn"]) == (1, "Ana")
