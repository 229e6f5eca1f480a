import json

import pytest

from tests.rosters.support import added, loaded, refusal
from tests.support.games import Game

ANA = {"ws": 41, "armour": {"head": 1}, "bow": {"damage": 3}, "qualities": ["fast"], "bs": None}
NAMED = {"name": "Ana"} | ANA


@pytest.mark.parametrize(
    "document",
    [
        NAMED,
        [NAMED],
        {"Ana": {"": {"Basic Profile": ANA}}},
        {"Units": [NAMED]},
        {"Ana": ANA},
        {"Name": "Ana", "stats": ANA},
    ],
)
def test_flat_json_may_be_one_fighter_or_hold_them(document):
    lines = "add Ana ws=41 armour-head=1 bow.damage=3 qualities=fast"
    assert loaded(json.dumps(document), "a.json") == (added(lines), [])


def test_a_party_with_a_name_is_not_a_fighter():
    fighters, [warning] = loaded('{"name": "The Five", "members": [{"name": "Ana", "ws": 41}]}')
    assert (list(fighters), '"name"' in warning) == (["Ana"], True)


def test_there_may_be_a_fighter_on_each_line():
    assert list(loaded('{"name": "Ana"}\n{"name": "Bo"}\n')[0]) == ["Ana", "Bo"]


def test_a_flag_named_after_a_skill_is_that_skill():
    text = '{"Name": "Ana", "DodgeBlow": true, "Ethereal": false}'
    assert loaded(text) == (added("add Ana skills=dodge-blow"), [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"name": "Ana",\n"ws": }', "line 2"),
        ('{"name": "Ana", "ws": 41, "ws": 31}', '"ws" is given twice'),
        ('{"name": "Ana", "ws": 4.5}', "ws cannot be"),
        ('{"version": 3}', "nothing in it is a fighter"),
        ('{"name": "Axe", "type": "weapon", "system": {"damage": "1d10"}}', "a Foundry item"),
    ],
)
def test_bad_json_is_refused_with_the_cause(text, message):
    assert message in refusal(text)


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


def actor(*items, **characteristics):
    system = {"characteristics": characteristics, "wounds": {"max": 20, "value": 3}}
    return json.dumps({"name": "Hulk", "type": "npc", "system": system, "items": items})


@pytest.mark.parametrize(
    "score",
    [
        {"base": 40},
        {"base": 40.0},
        {"base": 30, "advance": 2, "modifier": 0},
        {"base": 30, "advance": 10, "total": 0},
        {"initial": 35, "advances": 5, "modifier": 0},
        {"base": 30, "advances": {"simple": True, "intermediate": True, "expert": False}},
    ],
)
def test_an_actors_characteristic_includes_its_advances(score):
    expected = added("add Hulk ws=40 w=20", "w40k-rpg")
    assert loaded(actor(weaponSkill=score), rules="w40k-rpg") == (expected, [])


def test_an_unnatural_characteristic_gives_its_bonus():
    doubled = {"effectType": "characteristic-bonus", "valueAffected": "tg", "modifier": "x2"}
    trait = item("Unnatural Toughness", "trait", modifiers=[doubled])
    text = actor(trait, tg={"base": 42}, strength={"base": 51, "unnatural": 3})
    assert loaded(text, rules="w40k-rpg")[0] == added(
        "add Hulk t=42 tb=8 s=51 sb=8 w=20", "w40k-rpg"
    )


ARMED = actor(
    item("Slugger", "weapon", dmg="1d10+4", penetration="2", range="30m", rof="S/3/–"),
    item("Cleaver", "weapon", **{"class": "Melee"}, damage="1d10+1", penetration=1, range="—"),
    item("Vest", "armor", body=4, head=0, equipped=True),
    item("Coat", "armour", armourPoints={"body": 3, "leftArm": 3}),
    item("Spare helmet", "armor", head=9, equipped=False),
    item("Hide", "trait", modifiers=[{"effectType": "armor", "modifier": 1}]),
    item("Lucky charm", "gear", weight=1),
    bs={"base": 30},
    ag={"base": 30},
    tg={"base": 42},
)


def test_an_actor_has_its_weapons_and_the_best_armour_that_it_wears():
    fighters, warnings = loaded(ARMED, rules="w40k-rpg")
    expected = {
        "weapon": "Slugger", "slugger.damage": "d10+4", "slugger.pen": 2, "slugger.range": 30,
        "slugger.rof": "S/3/-", "cleaver.melee-damage": "d10+1", "cleaver.melee-pen": 1,
        "armour-body": 5, "armour-left-arm": 4, "armour-head": 1, "armour-right-leg": 1,
    }  # fmt: skip
    assert {field: fighters["Hulk"][field] for field in expected} == expected
    assert "Lucky charm" in "".join(warnings)


def test_an_actor_fires_the_weapon_in_its_hand():
    game = Game("fight A rules=w40k-rpg\nadd Vey like=trooper t=30 armour=0 w=12 initiative=1")
    game.fight.add_roster(ARMED)
    for line in (
        "set Hulk initiative=9",
        "start opening=none,none",
        "Hulk shoot Vey defence=none hit=21 damage=5",
    ):
        game.fight.record(line)
    assert game.state["fighters"]["Vey"]["wounds"] == 12 - (5 + 4 - 3)
