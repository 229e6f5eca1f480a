"""Comparing cases, tactics, and what is refused."""

import pytest

from combat_es import Refused, Runs, installed
from combat_es.model.simulation import Shift
from combat_es.simulation.driver import tactics_of
from projections import View
from projections.terminal import simulation as as_text
from projections.text import render
from tests.simulation.fights import DUEL, SYSTEMS, is_near, melee, simulated
from tests.support.games import Game

THREE = """
fight Three rules=wfrp2 fury=off kills-at=1
add Ann ws=100 s=200 t=0 ag=30 w=50 initiative=20 tactics=attack
add Gor side=herd ws=0 s=0 t=0 ag=30 w=9 initiative=10 tactics=pass
add Runt side=herd ws=0 s=0 t=0 ag=30 w=2 initiative=9 tactics=pass
add Ungor side=herd ws=0 s=0 t=0 ag=30 w=5 initiative=30 tactics=attack
start
"""


def test_it_stores_nothing():
    game = Game(DUEL)
    digest, state = game.fight.digest, game.state
    simulated(game, variants=["Ann.ws=60"])
    assert (game.fight.digest, game.state) == (digest, state)


def test_cases_share_their_dice_so_a_better_fighter_never_does_worse():
    plain, better, idle = simulated(Game(DUEL), 1000, variants=["Ann.ws=60", "Ann.bs=60"])
    assert (better.shift.lost, better.shift.is_real) == (0, True)
    assert is_near(better.wins["party"], 0.6 / (1 - 0.4 * 0.7), 1000)
    assert (idle.wins, idle.shift.is_real) == (plain.wins, False)


def test_a_house_rule_is_a_case():
    ruling = 'ruling "Sure blows" to-hit+=50 if.side=party'
    assert simulated(Game(DUEL), variants=[ruling])[1].wins["party"] == 1


@pytest.mark.parametrize(
    ("gained", "lost", "is_real"), [(5, 0, False), (6, 0, True), (60, 45, False)]
)
def test_a_shift_is_real_as_by_a_sign_test(gained, lost, is_real):
    assert Shift("party", gained, lost, 1000).is_real == is_real


def test_even_a_certain_looking_result_has_an_error():
    (case,) = simulated(Game(DUEL.replace("ws=50", "ws=100")), 100)
    assert case.wins["party"] == 1
    assert case.reach == pytest.approx(0.037, abs=0.001)


@pytest.mark.parametrize(
    ("targets", "victim"), [("first", "Gor"), ("weakest", "Runt"), ("last-attacker", "Ungor")]
)
def test_targets_says_who_is_struck(targets, victim):
    game = Game(THREE)
    game(f"set Ann targets={targets}")
    out = simulated(game, 20, most_rounds=1)[0].out
    assert [name for name in out if out[name]] == [victim]


def test_a_random_target_is_any_enemy_alike():
    game = Game(THREE)
    game("set Ann targets=random")
    out = simulated(game, 600, most_rounds=1)[0].out
    assert all(is_near(out[name], 1 / 3, 600) for name in ("Gor", "Runt", "Ungor"))


def test_a_waiting_step_keeps_the_dice_that_it_has():
    game = Game(DUEL)
    game("Ann attack Gor hit=7")
    assert simulated(game)[0].wins["party"] == 1
    assert simulated(game, at=3)[0].wins["party"] < 1


def test_a_stalemate_is_undecided():
    (case,) = simulated(Game(DUEL.replace("tactics=attack", "tactics=aim")), 5, most_rounds=7)
    assert (case.undecided, case.rounds) == (1, 7)


def test_an_action_that_is_free_is_not_taken_for_ever():
    game = Game(DUEL.replace("ws=50", "ws=0").replace("ws=30", "ws=0"))
    game("set Ann tactics=free-attack")
    assert simulated(game, 2, most_rounds=3)[0].undecided == 1


@pytest.mark.parametrize("rules", SYSTEMS)
def test_each_systems_own_tactics_finish_a_fight_and_are_reported(rules):
    found = View(melee(rules).fight).simulate(runs=Runs(20, jobs=1))
    assert found.cases[0].undecided < 0.2
    report = " ".join(" ".join(map(render, as_text.lines(found))).split())
    assert f"fighter {tactics_of(installed.system(rules)).summary}." in report


def test_those_who_lack_a_field_are_named_before_any_run():
    game = Game(DUEL)
    game("add Bo side=party ws=30 s=30 ag=30 w=9 initiative=1")
    game("add Runt side=herd s=30 t=30 ag=30 w=9 initiative=1")
    with pytest.raises(Refused, match="Bo has no t and Runt has no ws"):
        simulated(game, progress=lambda done, total: pytest.fail("a run was played"))


@pytest.mark.parametrize(
    ("script", "how", "message"),
    [
        (DUEL, {"runs": 0}, "from 1 to 1,000,000"),
        (DUEL, {"most_rounds": 1001}, "from 1 to 1,000"),
        (DUEL, {"variants": ["furry=off"]}, "Did you mean fury"),
        (DUEL, {"variants": ["Ann.tactics=atack"]}, "Did you mean attack"),
        (DUEL.replace("herd", "party"), {}, "two sides"),
        ("fight Any rules=freeform\nadd Ann\nadd Bo", {}, "freeform has no rules"),
    ],
)
def test_bad_input_is_refused(script, how, message):
    with pytest.raises(Refused, match=message):
        simulated(Game(script), **how)


@pytest.mark.parametrize("line", ["set Ann tactics=aim,atack", "add Cy tactics=atack"])
def test_tactics_that_name_no_action_are_refused_as_they_are_typed(line):
    Game(DUEL).refuses(line, "Did you mean attack")


def test_tactics_are_an_ordinary_field_in_freeform():
    assert Game("fight Any rules=freeform\nadd Ann tactics=dance")["Ann"]["tactics"] == "dance"
