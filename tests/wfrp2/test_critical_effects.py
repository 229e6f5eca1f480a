"""Bob has no wounds left, so a `hurt` that ignores protection gives the critical value."""

import re

import pytest

from combat_es.systems.wfrp2 import SYSTEM
from tests.wfrp2.duel import duel

# A critical value and a d100 that give each effect on the chart.
ROLLS = {1: (1, 95), 2: (1, 75), 3: (1, 55), 4: (1, 35), 5: (1, 5)}
ROLLS |= {6: (2, 15), 7: (2, 5), 8: (3, 15), 9: (3, 5), 10: (4, 5)}

GRAVE = {"bleeding": None, "sudden-death": None}
ARM = {"disarmed": None, "weapon-arm-useless": None}
DOWN = {"helpless": None, **GRAVE}
KNOCKED_OVER = {"prone": None, "reeling": 1}

EFFECTS = {
    "right-arm": [
        {"disarmed": None},
        {"weapon-arm-numb": 1},
        ARM,
        {"weapon-arm-numb": 1},
        ARM,
        {**ARM, **GRAVE, "ruined right arm": None},
        {**ARM, **GRAVE, "right hand at risk": None},
        {**ARM, **GRAVE, "right forearm at risk": None},
    ],
    "left-leg": [
        {"staggered": 1},
        {"limping": 1},
        {"lame": None},
        {"limping": 1},
        KNOCKED_OVER,
        DOWN,
        {**DOWN, "left foot at risk": None},
        {**DOWN, "left lower leg at risk": None},
    ],
    "body": [
        {"winded": 1},
        {"dazed": 1},
        {"hampered": None},
        {"dazed": 1},
        KNOCKED_OVER,
        {"stunned": 4},
        DOWN,
        dict.fromkeys(["prone", "helpless", "dazed", "sudden-death", "use of the legs at risk"]),
    ],
    "head": [
        {"staggered": 1},
        {"dazed": 1},
        {"hampered": None},
        {"dazed": 1},
        KNOCKED_OVER,
        {"stunned": 4},
        {"unconscious": 24, "helpless": 24, "sudden-death": None},
        {"prone": None, **DOWN, "eye at risk": None},
    ],
}


def critical(game, location, effect, more=""):
    value, roll = ROLLS[effect]
    game(f"hurt Bob {value} ignore=armour,toughness location={location} critical={roll} {more}")
    return game


def suffers(location, effect, bob="", more="", ann="", options="criticals=apply"):
    return critical(duel(ann, f"wounds=0 {bob}", options), location, effect, more)


def borne(game):
    return game.state["conditions"].get("Bob", {})


@pytest.mark.parametrize("location", EFFECTS)
@pytest.mark.parametrize("effect", range(1, 11))
def test_each_effect_becomes_its_conditions(location, effect):
    game = suffers(location, effect, more="duration=4")
    assert (game["Bob"]["critical"], game["Bob"]["out"]) == (effect, effect >= 9)
    assert borne(game) == (EFFECTS[location][effect - 1] if effect < 9 else {})


@pytest.mark.parametrize("location", EFFECTS)
def test_the_rules_name_what_each_effect_gives(location):
    summary = SYSTEM.book.rules[f"critical-{location.rpartition('-')[2]}"].summary
    listed = re.findall(r"\d: ([^.]*)\.", summary)[:8]
    for words, given in zip(listed, EFFECTS[location], strict=True):
        words = re.sub(r"(?:as|effect) (\d)", lambda same: listed[int(same[1]) - 1], words)
        for name in given:
            said = re.sub("^weapon-arm-|left |right ", "", name).replace("disarmed", "drops")
            assert all(word in words for word in said.split())


@pytest.mark.parametrize("location", EFFECTS)
def test_effect_4_takes_a_point_off_any_armour(location):
    game = suffers(location, 4, "armour=2")
    assert (game["Bob"][f"armour-{location}"], borne(game)) == (1, {})


def test_by_default_an_effect_is_only_a_number():
    game = suffers("head", 6, options="")
    assert (game.waiting, borne(game)) == (None, {})


@pytest.mark.parametrize("options", ["", "criticals=apply"])
def test_a_second_critical_leaves_the_first_on_the_sheet(options):
    game = duel("a=2", "wounds=0", options)
    game("Ann swift-attack Bob hit=19,10 damage=1,1 critical=55,95")
    assert (game["Bob"]["injury-1"], game["Bob"]["injury-2"]) == ("left leg 3", "head 1")


def test_no_critical_is_lost_however_many_there_are_or_in_the_next_fight():
    game = duel(bob="wounds=0")
    for effect in (1, 2, 3):
        critical(game, "head", effect)
    game.fight = game.log.run("fight Next from=Duel keep=red")[-1].fight
    for effect in (4, 5, 6):
        critical(game, "body", effect)
    kept = [game["Bob"][f"injury-{number}"] for number in range(1, 6)]
    assert kept == ["head 1", "head 2", "head 3", "body 4", "body 5; body 6"]


def test_the_staggered_have_one_half_action_for_one_turn():
    game = suffers("head", 1)
    game("Ann pass")
    game.refuses("Bob all-out-attack Ann", "only a half action")
    game("Bob move", "expect turn=Ann", "expect Bob staggered=no")


@pytest.mark.parametrize(
    ("location", "effect", "needed"),
    [("body", 1, 20), ("head", 5, 10), ("head", 3, 30), ("right-arm", 2, 20), ("left-arm", 2, 40)],
)
def test_an_effect_hinders_the_next_attack(location, effect, needed):
    game = suffers(location, effect)
    game("Ann pass", "Bob attack Ann hit=99")
    assert game.needed("hit") == [needed]


def test_the_dazed_lose_one_turn():
    game = suffers("body", 2)
    game("Ann pass")
    game.refuses("Bob move", "dazed")
    game("Ann pass", "Bob move")


def test_a_hurt_leg_slows_and_takes_the_dodge():
    game = suffers("left-leg", 3, "skills=dodge-blow wp=30")
    game("test Bob ag test=99")
    assert game.needed("test") == [10]
    game("Ann attack Bob hit=10")
    assert game.waiting == ("Ann", "damage")
    game.fight.undo()
    game("Ann pass", "Bob move", "expect Bob moved=2")


def test_a_dropped_weapon_leaves_bare_hands_until_it_is_picked_up():
    game = suffers("right-arm", 1, "weapon=sword")
    game("Ann pass", "Bob attack Ann hit=10 damage=9", "expect Ann wounds=7")  # 9 + SB 3 - 4 - TB 3
    game("Bob ready", "expect Bob disarmed=no weapon=sword")


def test_the_off_arm_drops_a_weapon_but_not_a_shield():
    assert borne(suffers("left-arm", 1, "offhand=weapon")) == {"off-hand-empty": None}
    assert borne(suffers("left-arm", 1, "offhand=shield")) == {}
    assert borne(suffers("left-arm", 1, "left-handed=yes")) == {"disarmed": None}


def test_a_shield_on_a_useless_arm_gives_no_parry():
    game = suffers("left-arm", 3, "offhand=shield")
    game("Ann attack Bob hit=10")
    assert game.waiting == ("Ann", "damage")


@pytest.mark.parametrize(
    ("roll", "fate", "after"), [(20, 0, (True, 0)), (21, 0, (False, 0)), (20, 2, (True, 1))]
)
def test_bleeding_kills_one_time_in_five(roll, fate, after):
    game = suffers("body", 7, f"fate={fate}")
    game("Ann pass", f"Ann pass blood-loss={roll}")
    assert (game["Bob"]["out"], game["Bob"]["fate"]) == after


@pytest.mark.parametrize(("effect", "is_out"), [(5, False), (6, True)])
def test_sudden_death_kills_on_6(effect, is_out):
    assert critical(suffers("body", 7), "body", effect)["Bob"]["out"] is is_out


def test_a_short_effect_never_cuts_a_long_one_short():
    assert borne(critical(suffers("body", 8), "body", 2))["dazed"] is None
    game = critical(suffers("head", 6, more="duration=9"), "body", 6, "duration=2")
    assert borne(game) == {"stunned": 9}


def test_healing_ends_what_lasts_until_treated_but_not_a_ruined_arm():
    game = critical(suffers("head", 3), "right-arm", 6)
    game("heal Bob 1", "expect Bob bleeding=no hampered=no weapon-arm-useless=yes")


@pytest.mark.parametrize(("roll", "is_lost"), [(55, False), (56, True)])
def test_a_hand_at_risk_takes_a_toughness_test_after_the_fight(roll, is_lost):
    game = suffers("right-arm", 7, ann="talents=surgery")
    game.refuses("Bob recover", "after the fight")
    game("set Ann side=red", "heal Bob 1", f"Bob recover surgeon=Ann test={roll}")
    assert "right hand at risk" not in borne(game)
    assert ("lost right hand" in borne(game), game["Bob"]["weapon-arm-useless"]) == (is_lost,) * 2


@pytest.mark.parametrize(
    ("fields", "after"), [("", (True, 0)), ("fate=2", (True, 1)), ("out=no", (False, 0))]
)
def test_a_deadly_critical_on_add_is_applied_unless_out_is_named(fields, after):
    game = duel(more=f"add Cy initiative=1 critical=9 {fields}")
    assert (game["Cy"]["out"], game["Cy"]["fate"]) == after


def test_a_useless_weapon_arm_leaves_the_off_hand_at_minus_20():
    game = suffers("right-arm", 3)
    game("Ann pass", "Bob ready", "Bob attack Ann hit=99")
    assert game.needed("hit") == [20]


@pytest.mark.parametrize(
    ("location", "effect", "offhand"),
    [("left-arm", 2, "shield"), ("right-arm", 2, "shield"), ("left-arm", 1, "weapon")],
)
def test_an_off_hand_that_is_numb_busy_or_empty_gives_no_parry(location, effect, offhand):
    game = suffers(location, effect, f"offhand={offhand}")
    game("Ann attack Bob hit=10")
    assert game.waiting == ("Ann", "damage")


@pytest.mark.parametrize(("effect", "rounds"), [(2, 3), (8, None)])
def test_an_effect_replaces_only_a_shorter_one(effect, rounds):
    game = duel(bob="wounds=0", options="criticals=apply")
    game("condition Bob dazed rounds=3")
    assert borne(critical(game, "body", effect))["dazed"] == rounds


def test_a_longer_stun_replaces_a_shorter_but_not_one_with_no_end():
    game = critical(suffers("head", 6, more="duration=2"), "body", 6, "duration=9")
    assert borne(game) == {"stunned": 9}
    game = suffers("head", 6, "stunned=yes", "duration=2")
    game(*["Ann pass"] * 4, "expect Bob stunned=yes")


def test_a_second_reeling_is_not_another_minus_30():
    game = critical(suffers("head", 5), "body", 5)
    game("Ann pass", "Bob attack Ann hit=99")
    assert game.needed("hit") == [10]


def test_an_effect_that_kills_at_spares_counts_as_8():
    game = suffers("head", 9, options="criticals=apply kills-at=10")
    assert borne(game) == EFFECTS["head"][7]


def test_the_attacker_rolls_a_critical_or_else_the_victim():
    for line, who in (("Ann attack Bob hit=10 damage=5", "Ann"), ("hurt Bob 5", "Bob")):
        game = duel(bob="wounds=0")
        game(line)
        assert game.waiting == (who, "critical")


def test_a_critical_that_was_given_costs_fate_only_once():
    game = duel(bob="fate=3")
    game("set Bob critical=9", "set Bob critical=10", "set Bob out=no", "set Bob ws=30")
    game("expect Bob fate=2 out=no")


@pytest.mark.parametrize("effect", [2, 8])
def test_healing_ends_only_the_daze_that_lasts_until_treated(effect):
    game = suffers("body", effect)
    game("heal Bob 1")
    assert game["Bob"]["dazed"] is (effect == 2)


@pytest.mark.parametrize(("given", "left"), [("", None), ("rounds=3", 3)])
def test_an_effect_never_shortens_a_condition_that_is_already_there(given, left):
    game = duel(bob="wounds=0", options="criticals=apply")
    game(f"condition Bob winded {given}", "hurt Bob 1 ignore=armour,toughness critical=95")
    assert game.fight.state["conditions"]["Bob"] == {"winded": left}
