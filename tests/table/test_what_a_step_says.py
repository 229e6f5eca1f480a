"""What is printed at the table can be read without the manual."""

import pytest

from tests.support.games import Game

CHAPEL = """
    fight Chapel rules=inquisitor
    add Mira side=warband ws=78 s=58 t=60 speed=5
    add Zealot side=foes ws=48 s=52 t=54 speed=3
    add Brute side=foes ws=52 s=88 t=84 armour-chest=3
"""
CAVE = """
    fight Cave rules=freeform
    add Lyra side=party hp=24 dex=3
    add Goblin side=goblins wounds=7
"""
HILL = """
    fight Hill rules=w40k2
    add Ann side=imperium ws=4 bs=4 s=4 t=4 gear=boltgun
    add Ork side=orks ws=3 s=3 t=4 w=9
"""


def told(script, *lines):
    game = Game(script)
    game(*lines)
    return [line.strip() for line in game.told.splitlines()]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("set Zealot armour=1", "Zealot: armour 0 -> 1"),
        ("set Zealot armour-legs=2 ws=50", "Zealot: armour-legs 0 -> 2, ws 48 -> 50"),
        ("set Zealot armour-left-leg=2", "Zealot: armour-left-leg 0 -> 2"),
        ("set Brute armour+=1", "Brute: armour 0 -> 1, armour-chest 3 -> 4"),
        ("add Kal side=foes armour=2 armour-head=0", "side=foes armour=2 armour-head=0"),
        ("add Kal side=foes armour=2 armour-legs=1", "side=foes armour=2 armour-legs=1"),
    ],
)
def test_locations_that_agree_are_said_once(line, said):
    assert told(CHAPEL, line)[1:] == [said]


def test_damage_and_healing_say_who_caused_them():
    assert told(CAVE, "hurt Goblin 2 by=Lyra")[0].endswith("Damage to Goblin: 2, by Lyra")
    assert told(CAVE, "heal Lyra 2 by=Goblin")[0].endswith("Healing for Lyra: 2, by Goblin")


def test_players_are_not_told_the_name_of_an_unseen_cause(combat):
    combat("run -", input=CHAPEL + "add Sniper unseen=yes\nhurt Zealot 2 by=Sniper\n")
    assert "by Sniper" in combat("history")
    assert "Sniper" not in combat("history --for players")
    assert "#" not in combat("history --for players")


def test_one_wound_is_singular():
    assert told(CAVE, "hurt Goblin 1")[1].startswith("Goblin loses 1 wound:")
    assert told(CAVE, "hurt Goblin 2")[1].startswith("Goblin loses 2 wounds:")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("d66 faces=3,5", "The referee gets 35: rolled 3, then rolled 5"),
        ("d20 faces=3", "The referee gets 3: rolled 3"),
        ("Lyra 2d20kh1 faces=4,18", "Lyra gets 18: rolled 4, 18 (dropped 4)"),
        ("Lyra d20+dex faces=9", "Lyra gets 12: total 12 = d20 9 + dex 3"),
        (
            "Lyra d6!+2 faces=6,5",
            "Lyra gets 13: rolled 6, then rolled 5; total 13 = d6! 11 + bonus 2",
        ),
        (
            "Lyra 2d20kl1+dex faces=4,18",
            "Lyra gets 7: rolled 4, 18 (dropped 18); total 7 = 2d20kl1 4 + dex 3",
        ),
    ],
)
def test_a_free_roll_shows_every_die_once(line, said):
    assert told(CAVE, f"roll {line}")[1:] == [said]


def test_a_free_roll_is_asked_for_by_its_dice():
    assert told(CAVE, "roll Lyra 2d20kh1")[-1] == "Waiting: Lyra rolls 2d20 (faces)"


def test_a_test_that_cannot_pass_is_said_of_its_fighter():
    lines = told(CHAPEL, "Mira turn actions=4,4,4,4,4", "Mira initiate Zealot init=90")
    assert any(line.startswith("for Zealot, no roll could pass") for line in lines)


def test_a_number_from_a_chart_is_set_apart_from_what_gave_it():
    lines = "\n".join(told(HILL, "Ann shoot Ork hit=4 wound.mod=-1 wound=2"))
    assert "needed 2 or more (BS chart 3 - short range 1)" in lines
    assert "needed 5 or more (boltgun S 4 against T 4 gives 4 + mod 1)" in lines


def test_a_charge_said_aloud_is_a_charge():
    assert Game(HILL)("Ork charges Ann").line.action == "charge"


def test_the_board_explains_a_tally_that_is_not_the_health(combat):
    combat("run -", input="fight Ford rules=deathzap\nadd Raiders like=raiders\n")
    assert "lost: Lives lost by figures that still stand" in combat("show")
    combat("run -", input=CHAPEL)
    assert "injury:" not in combat("show")


@pytest.mark.parametrize(
    ("rules", "has_more"), [("freeform", False), ("deathzap", False), ("inquisitor", True)]
)
def test_more_rules_are_offered_only_where_there_are_some(combat, rules, has_more):
    assert ("more of the rules" in combat(f"new X rules={rules}")) == has_more


def test_an_outcome_is_not_told_again_when_a_later_sum_takes_its_die(combat):
    profile = "bs=40 t=30 ag=30 w=30 range=100 damage=d10 rof=S/-/-"
    combat("run -", input=f"fight Hab rules=w40k-rpg\nadd Ana {profile}\nadd Ork {profile}\n")
    combat("record start Ana.init=9 Ork.init=1")
    assert "Fury gives" in combat("record Ana shoot Ork hit=5 defence=none damage=10 fury=5 --wait")
    rest = combat("answer 2")
    assert "Ork loses 9 wounds" in rest
    assert "Fury gives" not in rest


def test_damage_from_no_weapon_says_where_a_rolled_location_is(combat):
    combat("run -", input="fight Cave rules=wfrp2\nadd Gor t=30 w=12\n")
    assert "rolled 37 for location (d100): left arm" in combat("record hurt Gor 6 location=37")


def test_an_injury_is_named_as_it_is_spoken(combat):
    combat("run -", input="fight F rules=inquisitor\nadd Ann t=50\n")
    assert "left leg injury none -> light" in combat("record hurt Ann 3 location=left-leg")
    assert "left leg injury light" in combat("show")


def test_a_numbered_field_goes_without_its_number(combat):
    combat("run -", input="fight F rules=wfrp2\nadd Ann\n")
    assert "Ann: injury: head 5" in combat(["record", 'set Ann injury-1="head 5"'])
