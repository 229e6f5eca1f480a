"""`export --chances`: the swing of the fight."""

import pytest

from combat_es import PLAYERS, Forbidden, Runs
from projections import View
from tests.simulation.fights import ANN_WINS, DUEL, is_near
from tests.support.games import FIXTURES, Game

RUNS = Runs(400, jobs=1)
UPSET = f"""{DUEL}
Ann attack Gor hit=90
Gor attack Ann hit=90
Ann attack Gor hit=90
Gor attack Ann hit=10 damage=5 critical=50
"""


def test_there_is_a_point_for_the_start_and_for_each_round():
    chances = View(Game(UPSET).fight).chances(runs=RUNS)
    assert [(point.step, point.round) for point in chances.points] == [(3, None), (5, 1), (7, 2)]
    start, first, second = (case.wins["party"] for case in chances.simulation.cases)
    assert is_near(start, ANN_WINS, RUNS.count)
    assert is_near(first, ANN_WINS, RUNS.count)
    assert second == 0


@pytest.mark.parametrize("format", ["md", "txt", "bbcode", "html"])
def test_the_story_names_the_turning_point_only_when_asked(format):
    view = View(Game(UPSET).fight)
    assert "turning point was round 2" in " ".join(view.export(format, chances=RUNS).text().split())
    assert "turning point" not in view.export(format).text()


def test_a_sides_name_stays_text_in_the_chart():
    game = Game(UPSET.replace("side=herd", 'side="<i>herd"'))
    page = View(game.fight).export("html", chances=RUNS).text()
    assert "&lt;i&gt;herd, round 2: 100%" in page
    assert "<i>herd" not in page


def test_players_get_none_that_rests_on_a_secret():
    game = Game(UPSET.replace("start", "set Gor ws=31 secret=yes\nstart"))
    with pytest.raises(Forbidden):
        View(game.fight, PLAYERS).export("html", chances=RUNS)


def test_a_fight_that_cannot_be_played_does_not_hold_up_the_others(combat):
    for name in ("any-game", "templars"):
        combat(["run", FIXTURES / f"{name}.fight"])
    printed = combat("export --all --chances --runs 20")
    assert "turning point" in printed
    assert "freeform has no rules" in printed


def test_options_that_would_have_no_effect_are_refused(combat):
    combat(["run", FIXTURES / "templars.fight"])
    assert "no place for chances" in combat("export --chances -f jsonl", status=1)
    assert "--runs goes with --chances" in combat("export --runs 5", status=2)


def test_a_fighter_who_came_and_went_between_two_rounds_changes_no_chance():
    misses = "Ann attack Gor hit=90\nGor attack Ann hit=90\n"
    visit = "add Imp side=herd like=sneak initiative=1\nremove Imp\n"
    chances = View(Game(f"{DUEL}{misses}{visit}{misses}").fight).chances(runs=RUNS)
    assert len(chances.points) == 3
    for case in chances.simulation.cases:
        assert is_near(case.wins["party"], ANN_WINS, RUNS.count)
