"""A what-if, played to its end."""

from combat_es import Changes, Runs
from projections import View
from projections.terminal import comparison
from projections.text import render
from projections.wording.simulation import verdict
from tests.simulation.fights import ANN_WINS, DUEL, is_near
from tests.support.games import Game

RUNS = Runs(600, jobs=1)
WON = DUEL + "Ann attack Gor hit=40 damage=5 critical=50"


def played(script, changes):
    return View(Game(script).fight).play_out(changes, runs=RUNS)


def test_tactics_finish_a_fight_that_the_change_leaves_open():
    game = Game(WON)
    digest, found = game.fight.digest, View(game.fight).play_out(["4:hit=90"], runs=RUNS)
    assert is_near(found.case.wins["party"], 0.7 * ANN_WINS, RUNS.count)
    assert verdict(found).startswith("With 4:hit=90, party wins 5")
    assert verdict(found).endswith("times in 100; it did win.")
    assert game.fight.digest == digest


def test_recorded_dice_are_kept_and_only_the_missing_ones_are_rolled():
    script = DUEL.replace("ws=30 s=50 t=0 ag=30 w=1", "ws=100 s=50 t=0 ag=30 w=11")
    script += "Ann attack Gor hit=60\nGor attack Ann hit=10 damage=5 critical=50"
    # Now she hits, and fells him with a 7 or more. Otherwise his recorded blow fells her.
    assert is_near(played(script, ["Ann.ws=60"]).case.wins["party"], 0.4, RUNS.count)


def test_one_who_now_survives_fights_on_between_the_recorded_lines():
    script = DUEL.replace("start", "add Runt side=herd ws=0 s=0 t=0 ag=0 w=1 initiative=1\nstart")
    script = script.replace("ws=30", "ws=100")
    script += "Ann attack Gor hit=40 damage=5 critical=50\nRunt pass\n"
    script += "Ann attack Runt hit=40 damage=5 critical=50"
    assert played(script, ["5:hit=90"]).case.wins["herd"] == 1


def test_one_whose_line_is_dropped_does_not_get_it_back():
    script = DUEL.replace("ws=50", "ws=100").replace(
        "t=0 ag=30 w=1 initiative=10", "t=0 ag=30 w=50 initiative=10"
    )
    script += "Ann attack Gor hit=40 damage=5\nGor attack Ann hit=10 damage=5 critical=50"
    found = played(script, Changes(drop=[4]))
    assert found.simulation.is_over
    assert found.case.wins["herd"] == 1


def test_only_a_what_if_that_is_left_open_offers_to_play_out():
    view = View(Game(WON).fight)
    offers = [
        "--play-out" in render(comparison.with_offer(view.whatif([change]))[-1])
        for change in ("4:hit=90", "4:damage=6")
    ]
    assert offers == [True, False]


def test_with_no_change_the_readings_are_ranked():
    script = WON.replace("critical=50", "critical=95").replace("damage=5", "damage=1")
    ranked = View(Game(script).fight).rank_readings(runs=Runs(200, jobs=1)).ranked
    sizes = [abs(case.shift.size) for _, case in ranked]
    assert sizes == sorted(sizes, reverse=True)
    assert ranked[0][1].changes[0].startswith("kills-at=")
    assert ranked[0][1].shift.is_real
