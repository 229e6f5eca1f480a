"""The `auto` line."""

import pytest

from combat_es import Actor, Forbidden
from projections import View
from tests.simulation.fights import SYSTEMS, melee
from tests.support.games import Game

HERD = """
fight Herd rules=wfrp2 seed=1
add Ann side=party ws=40 s=30 t=30 ag=30 w=90 initiative=10
add Gor count=2 side=herd ws=40 s=30 t=30 ag=30 w=90 initiative=20 auto=yes tactics=attack
start
"""


def texts(game, after):
    return [step.text for step in game.fight.chronicle.steps if step.number > after]


def test_whoever_is_due_takes_a_turn_which_is_stored_as_ordinary_lines():
    game = Game(HERD)
    game("auto")
    assert texts(game, 3) == ['"Gor 1" attack Ann', '"Gor 1" pass']
    assert game.state["turn"] == "Gor 2"


def test_those_named_go_until_someone_else_is_due_and_each_step_is_shown():
    game = Game(HERD)
    written = View(game.fight).record("auto herd")
    assert [step.number for step in (*written.before, written.step)] == [4, 5, 6, 7]
    game.refuses("auto herd", "Ann is due")


def test_it_stops_at_a_die_that_a_person_must_roll():
    game = Game(HERD.replace(" auto=yes", ""))
    game("auto herd")
    assert game.waiting == ("Gor 1", "hit")
    game.refuses("auto", "is waiting")


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_whole_fight_can_be_handed_over(rules):
    game = melee(rules, "dice=auto seed=1")
    game("set a,b auto=yes")
    if "start" in game.fight.system.actions:
        game("start")
    for _ in range(500):
        if len({each["side"] for each in game.state["fighters"].values() if not each["out"]}) < 2:
            break
        game("auto")
    game.refuses("auto", "nobody to fight")
    assert not game.fight.verify().drift


def test_it_is_the_referees():
    with pytest.raises(Forbidden):
        Game(HERD).fight.record("auto", actor=Actor.player(["Gor 1"]))


def test_a_fighter_whose_name_begins_so_keeps_his_lines():
    game = Game(HERD.replace("add Ann", "add Automaton").replace("initiative=10", "initiative=30"))
    game("auto pass")
    assert texts(game, 3) == ["auto pass"]


@pytest.mark.parametrize(
    ("script", "line", "message"),
    [
        (HERD.replace("start", ""), "auto", "not started"),
        (HERD, "auto hit=4", "takes no hit="),
        (HERD, "auto Nobody", "Unknown fighter"),
        (HERD.replace("herd ws=40", "herd"), "auto", "Gor 1 has no ws"),
    ],
)
def test_bad_input_is_refused(script, line, message):
    Game(script).refuses(line, message)
