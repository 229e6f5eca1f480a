"""The letter after a weapon's damage gives its type."""

import json

import pytest

from tests.w40k_rpg.skirmish import HEAD, skirmish


@pytest.mark.parametrize(
    ("letter", "kind"), [("E", "energy"), ("x", "explosive"), ("I", "impact"), ("R", "rending")]
)
def test_each_letter(letter, kind):
    ana = skirmish(Ana=f"damage=1d10+3{letter} melee-damage=1d5{letter}")["Ana"]
    assert (ana["damage"], ana["damage-type"], ana["melee-damage-type"]) == ("d10+3", kind, kind)


def test_a_named_weapon_gets_its_own_type():
    game = skirmish(Ana="damage=1d10E")
    game('set Ana "bolt pistol".damage="1d10+5 X"')
    game('expect Ana damage-type=energy "bolt pistol".damage-type=explosive')


def test_a_type_given_by_name_wins():
    assert skirmish(Ana="damage=1d10E damage-type=impact")["Ana"]["damage-type"] == "impact"


def test_an_expectation_checks_only_the_dice():
    game = skirmish(Ana="damage=1d10+3")
    game("expect Ana damage=1d10+3E")
    assert "damage-type" not in game["Ana"]


@pytest.mark.parametrize(("options", "is_out"), [("", False), ("death=by-type", True)])
def test_the_type_kills_only_under_its_option(options, is_out):
    game = skirmish(options, Ana="damage=1d10+3X", Ork="w=1")
    game(f"Ana shoot Ork hit={HEAD} defence=none damage=7")
    assert (game["Ork"]["critical"], game["Ork"]["out"]) == (6, is_out)


def test_a_roster_keeps_the_letter(combat, tmp_path):
    (tmp_path / "cell.csv").write_text("Name,BS,Damage\nAna,40,1d10+3 E\n", encoding="utf-8")
    combat("new Hab rules=w40k-rpg")
    combat("roster cell.csv")
    assert json.loads(combat("show --json"))["fighters"]["Ana"]["damage-type"] == "energy"


def test_critical_damage_names_the_chart_to_look_up():
    game = skirmish(Ana="damage=d10+3E", Ork="w=1")
    game("Ana shoot Ork hit=8 defence=none damage=4")
    assert "energy, right leg, 3" in game.told


def test_losing_exactly_the_last_wound_is_no_critical():
    game = skirmish(Ana="damage=d10+3E", Ork="w=4")
    game("Ana shoot Ork hit=8 defence=none damage=4")
    assert (game["Ork"]["wounds"], game.last.warnings) == (0, [])
