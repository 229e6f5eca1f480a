"""The edges of rules that the files for each mechanic leave out."""

import pytest

from tests.w40k_rpg.skirmish import BODY, details, lost, melee, muster, skirmish, warnings


@pytest.mark.parametrize(("roll", "outcome"), [(30, "resisted"), (31, "felt")])
def test_a_victim_resists_a_quality_by_passing_the_test(roll, outcome):
    game = skirmish(Ana="qualities=shocking")
    game(f"Ana shoot Ork hit={BODY} defence=none damage=4 test={roll}")
    assert f"shocking.{outcome}" in game.outcomes


@pytest.mark.parametrize(
    ("fields", "line", "key", "needed"),
    [
        ("", "charge Ork", "hit", 65),
        ("ranges.Ana=engaged", "all-out-attack Ork", "hit", 75),
        ("", "sweep Ork with=flamer", "test", 45),
    ],
)
def test_every_attack_takes_the_referees_modifier(fields, line, key, needed):
    game = skirmish("apart=nearby", Ana="flamer.damage=d10 flamer.qualities=flame", Ork=fields)
    game(f"Ana {line} mod=5")
    assert game.needed(key) == [needed]


def test_an_escape_takes_the_referees_modifier():
    game = skirmish(Ana="snared=yes")
    game("Ana escape mod=5")
    assert game.needed("test") == [55]


def test_an_aim_carries_into_an_all_out_attack():
    game = melee()
    game("Ana aim cost=full", "Ork pass", "Ana all-out-attack Ork")
    assert game.needed("hit") == [90]


def test_the_choice_of_reaction_shows_what_each_needs():
    game = melee()
    game(f"Ana attack Ork hit={BODY}")
    needs = game.last.question.needs
    assert {name: total.total for name, total in needs.items()} == {"dodge": 50, "parry": 40}


def test_the_last_fate_point_leaves_none():
    game = skirmish(Ana="fate=1")
    game("Ana fate bonus")
    assert game["Ana"]["fate"] == 0


def test_a_long_reload_says_how_much_is_left():
    game = skirmish(Ana="clip=0 clip-size=9 reload=3full")
    game("Ana reload")
    assert details(game, "halves", "reload") == [4]


@pytest.mark.parametrize(
    ("line", "is_warned"),
    [("cost=full force=x", True), ("cost=full", False), ("force=x", False)],
)
def test_a_cost_is_pointless_only_on_a_forced_action(line, is_warned):
    game = skirmish()
    game(f'Ana other "prays" {line}')
    assert bool(warnings(game)) is is_warned


@pytest.mark.parametrize(("wound", "is_told"), [("w=30", True), ("w=1", False)])
def test_one_who_is_pinned_on_the_move_stays_put(wound, is_told):
    game = skirmish(Ana="", Ork=wound)
    game("Ana overwatch")
    game(f"Ork close-on Ana overwatch=yes hit={BODY} defence=none damage=9 pinning=99,99")
    assert ("pinned-in-place.stopped" in game.outcomes) is is_told


@pytest.mark.parametrize(("range", "instead"), [("engaged", "attack"), ("point-blank", "engage")])
def test_one_who_can_get_no_nearer_is_told_what_to_do(range, instead):
    game = skirmish("apart=nearby")
    game(f"set Ana ranges.Ork={range}")
    game.refuses("Ana approach Ork", f"`{instead}` or")


@pytest.mark.parametrize(
    ("ana", "answers", "is_warned"),
    [
        ("", "opening=Ork hit=90", False),
        ("", "opening=none", True),
        ("surprised=yes", "", True),
        ("jammed=yes", "", True),
    ],
)
def test_a_modifier_on_start_is_only_for_an_opening_shot(ana, answers, is_warned):
    game = muster(Ana=f"range=200 {ana}")
    game(f"start mod=5 {answers}")
    assert ("outranging" in warnings(game)) is is_warned


@pytest.mark.parametrize(
    ("gun", "is_warned"),
    [
        ("weapon-class=basic range=10", True),
        ("weapon-class=pistol", False),
        ("range=40", False),
        ("range=41", True),
    ],
)
def test_only_a_pistol_is_fired_in_melee_without_a_warning(gun, is_warned):
    game = melee(Ana=gun)
    game("Ana shoot Ork hit=90")
    assert ("pistols-in-melee" in warnings(game)) is is_warned


def test_vengeful_with_no_number_warns_and_needs_a_10():
    game = skirmish(Ana="qualities=vengeful")
    game(f"Ana shoot Ork hit={BODY} defence=none damage=10")
    assert (warnings(game), game.waiting) == (["vengeful"], ("Ana", "fury"))


def test_damage_from_no_weapon_can_be_stopped_entirely():
    game = skirmish()
    game("hurt Ork 3")
    assert lost(game, "Ork") == 0


def test_a_modifier_can_take_critical_damage_to_nothing():
    game = skirmish(Ork="w=1")
    game("condition Ana merciful critical-=9", f"Ana shoot Ork hit={BODY} defence=none damage=4")
    assert game["Ork"]["critical"] == 0
