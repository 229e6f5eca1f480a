import pytest

from combat_es import Changes
from tests.w40k_rpg.skirmish import add, lost, muster, skirmish

MISSED = "overwatch=yes hit=90 pinning=1"


def watching(options="", **fighters):
    game = skirmish(options, **fighters)
    game("Ana overwatch")
    return game


@pytest.mark.parametrize(
    ("range", "move"),
    [
        ("far", "close-on Ana"),
        ("far", "back-off"),
        ("nearby", "move-far"),
        ("nearby", "approach Ana"),
        ("nearby", "engage Ana"),
        ("engaged", "disengage"),
    ],
)
def test_every_change_of_range_triggers_it(range, move):
    game = watching(Ork=f"ranges.Ana={range}")
    game(f"Ork {move}")
    assert game.waiting == ("Ana", "overwatch")


def test_a_move_towards_someone_else_triggers_it():
    game = watching(Ana="", Ork="", Grot="")
    game("Ork approach Grot")
    assert game.waiting == ("Ana", "overwatch")


def test_friends_and_those_who_stay_put_do_not():
    game = watching(Ana="", Brann="", Ork="")
    game("Brann move-far", "Ork take-cover ap=2")
    assert game.waiting is None


@pytest.mark.parametrize(("edition", "hit", "pinning"), [("first", 30, 20), ("only-war", 60, 40)])
def test_one_shot_at_the_range_before_the_move_and_then_a_pinning_test(edition, hit, pinning):
    game = watching(f"edition={edition}", Ork="ranges.Ana=close")
    game("Ork approach Ana overwatch=yes hit=5 defence=none damage=4 pinning=1")
    assert (game.needed("hit"), game.needed("pinning")) == ([hit], [pinning])
    assert (lost(game, "Ork"), game["Ork"]["ranges.Ana"]) == (4, "point-blank")


def test_the_movers_mod_is_not_the_watchers():
    game = watching(Ork="top-speed=20")
    game(f"Ork close-on Ana mod=5 {MISSED}")
    assert [game.needed(key) for key in ("hit", "pinning", "toughness")] == [[20], [20], [25]]


def test_one_who_is_pinned_keeps_his_place_and_cover_and_does_not_tire():
    game = watching(Ork="ag=10 cover=4")
    game("Ork close-on Ana overwatch=yes hit=90 pinning=21,41")
    assert [game["Ork"][field] for field in ("pinned", "ranges.Ana", "cover")] == [True, "far", 4]
    assert (game.needed("pinning"), game.waiting) == ([20, 40], None)


def test_one_who_is_pinned_on_a_half_move_has_had_his_half_action():
    game = watching()
    game("Ork back-off overwatch=yes hit=90 pinning=99,99")
    assert game.state["turn"] == "Ana"


def test_one_who_is_felled_neither_tests_nor_moves_nor_draws_more_fire():
    game = watching(Ana="", Brann="", Ork="w=1 ag=10")
    game("Brann overwatch", "Ork close-on Ana overwatch=yes hit=5 defence=none damage=9")
    assert (game["Ork"]["out"], game["Ork"]["ranges.Ana"], game.waiting) == (True, "far", None)


def test_each_watcher_is_asked_and_keeps_his_own_dice():
    game = watching(Ana="", Brann="", Ork="")
    game("Brann overwatch", f"Ork close-on Ana {MISSED} {MISSED}")
    assert (game["Ana"]["overwatch"], game["Brann"]["overwatch"], game.waiting) == (3, 3, None)
    scopes = [each.scope for each in game.last.happenings if getattr(each, "key", "") == "hit"]
    assert scopes == ["#1 on #3", "#2 on #3"]


def test_a_creature_is_fired_on_once_but_holding_fire_costs_nothing():
    game = watching(Ana="", Ork="", Grot="")
    game(f"Ork back-off {MISSED}", "Ork back-off", "Grot back-off overwatch=no", "Grot back-off")
    assert (game["Ana"]["overwatch"], game.waiting) == (3, ("Ana", "overwatch"))


def test_the_limit_is_the_bs_bonus():
    game = watching(Ana="bs=29", Ork="", Grot="", Nob="")
    game(f"Ork back-off {MISSED}", f"Grot back-off {MISSED}", "Nob back-off")
    assert (game["Ana"]["overwatch"], game.waiting) == (0, None)


def test_it_lasts_until_the_watchers_next_turn_begins():
    game = watching()
    game("Ork pass")
    assert game["Ana"]["overwatch"] == 4
    game("Ana pass", "Ork back-off")
    assert game.waiting is None


def test_a_new_overwatch_may_fire_on_the_same_creature():
    game = watching()
    game(f"Ork back-off {MISSED}", "Ana overwatch", "Ork back-off")
    assert game.waiting == ("Ana", "overwatch")


@pytest.mark.parametrize(
    ("metres", "range", "asked"), [(30, "far", False), (31, "far", True), (5, "nearby", True)]
)
def test_those_far_away_trigger_only_a_gun_of_over_thirty_metres(metres, range, asked):
    game = watching(Ana=f"range={metres}", Ork=f"ranges.Ana={range}")
    game("Ork back-off" if range == "far" else "Ork move-far")
    assert (game.waiting is not None) is asked


def test_a_jam_ends_the_shooting():
    game = watching(Ana="", Ork="", Grot="")
    game("Ork back-off overwatch=yes hit=96 pinning=1", "Grot back-off")
    assert game.waiting is None


def test_reinforcements_trigger_it_with_the_dice_on_their_add_line():
    game = watching()
    game(f"{add('Nob')} init=1 overwatch=yes hit=5 defence=none damage=6 pinning=99")
    assert (lost(game, "Nob"), game["Nob"]["pinned"], game["Ana"]["overwatch"]) == (6, True, 3)


def test_a_wave_of_reinforcements_uses_up_the_limit():
    game = watching(Ana="bs=20")
    game(f"{add('Grot', 'count=3')} init=1,1,1 {MISSED} {MISSED}")
    assert (game["Ana"]["overwatch"], game.waiting) == (0, None)


def test_those_added_before_the_start_do_not():
    game = muster(Ana="overwatch=2")
    assert game.waiting is None


def test_a_watcher_who_is_felled_by_anothers_blast_does_not_fire():
    game = watching(Ana="blast=1", Brann="w=1", Ork="ranges.Brann=close")
    game("Brann overwatch", "Ork move-far overwatch=yes hit=5 defence=none,none damage=9 pinning=1")
    assert (game["Brann"]["out"], game.waiting) == (True, None)


def test_a_gun_with_no_range_watches_only_its_own_place():
    game = watching(Ana="range=none")
    game("Ork back-off")
    assert game.waiting is None


@pytest.mark.parametrize(("ana", "move"), [("band=long", "back-off"), ("", "move-far")])
def test_a_move_that_changes_no_range_draws_no_fire(ana, move):
    game = watching(Ana=ana)
    game(f"Ork {move}")
    assert game.waiting is None


def test_the_gun_that_was_named_is_the_one_that_fires():
    game = skirmish(Ana="weapon=pistol range=20 rifle.range=100 rifle.damage=d10+9")
    game("Ana overwatch with=rifle")
    game("Ork close-on Ana overwatch=yes hit=5 defence=none damage=5 pinning=1")
    assert (game["Ork"]["wounds"], game["Ana"]["weapon"]) == (30 - (5 + 9 - 3), "pistol")


def test_each_shot_keeps_its_dice_when_another_watcher_drops_out():
    game = skirmish(Ana="", Brann="", Ork="")
    first = game("Ana overwatch").number
    game("Brann overwatch", "Ork close-on Ana overwatch=yes,yes hit=90,80 pinning=5,90,95")
    revision = game.fight.whatif(Changes(drop=[first]))
    assert revision.stopped is None
    assert [answer.value for answer in revision.after.steps[-1].used] == ["yes", "80", "90", "95"]


def test_a_question_says_whose_shot_it_is():
    game = skirmish()
    game("Ana overwatch", "Ork close-on Ana overwatch=yes hit=90")
    assert "Ana on Ork" in game.told.splitlines()[-1]
