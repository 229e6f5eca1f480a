"""`combat odds` and `combat luck`, as they are typed."""

import json
import re
import shlex
from pathlib import Path
from textwrap import dedent

import pytest

from combat_es import installed
from combat_es.odds import budget
from tests.odds.fights import SCRIPTS

BLOW = "Ana attack Orc force=x"
MANUAL = Path(__file__).parents[2] / "docs" / "odds.md"


@pytest.fixture
def road(combat):
    combat("run -", input=dedent(SCRIPTS["wfrp2"]) + "ruling fury=off")
    return combat


def test_choices_stand_side_by_side(road):
    assert road(f"odds {BLOW} hit=10") == dedent("""\
        Odds after step 3: Ana attack Orc force=x hit=10

                                defence=parry      defence=dodge      defence=none
        Orc hit                  55.0% ######....   75.0% ########..    100% ##########
        Orc hurt                 44.0% ####......   60.0% ######....   80.0% ########..
        Orc out                   0.5% ..........    0.8% ..........    1.0% ..........
        Expected loss (wounds)
          orcs                    1.65               2.25               3.00

        Exact.
        """)


def test_json_gives_fractions(road):
    found = json.loads(road(f"odds {BLOW} hit=10 damage=10 --json"))
    assert [case["choices"] for case in found["cases"]] == [
        {"defence": each} for each in ("parry", "dodge", "none")
    ]
    case = found["cases"][1]
    assert (case["exact"], case["unresolved"], case["with"]) == (True, "0", None)
    assert case["after"]["Orc"]["wounds"] == {"0": "3/4", "5": "1/4"}
    assert case["after"]["Orc"]["out"] == {"false": "37/40", "true": "3/40"}
    assert case["after"]["Orc"]["location"] == {"null": "1/4", "head": "3/4"}
    assert case["expected_loss"] == {"orcs": "15/4"}


def test_what_was_cut_off_is_said(road):
    assert "left unresolved" in road(f"odds {BLOW} --with fury=everyone")


def test_an_estimate_says_so_and_gives_its_error(road, monkeypatch):
    monkeypatch.setattr(budget, "EXACT", 1)
    monkeypatch.setattr(budget, "SAMPLING", 1)
    assert "100 seeded plays. Each chance is within 9.8 points" in road(f"odds {BLOW}")
    case = json.loads(road(f"odds {BLOW} --json"))["cases"][0]
    assert (case["exact"], case["samples"], case["error"]) == (False, 100, 0.098)


def test_ctrl_c_leaves_no_traceback(road, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(budget.Budget, "spend", interrupted)
    assert "Traceback" not in road(f"odds {BLOW}", status=130)


def test_where_nobody_can_be_harmed_the_fields_are_listed(road):
    assert re.search(r"Ana initiative +36 +10.0%", road("odds start Orc.init=1"))


@pytest.mark.parametrize(
    "secret",
    [
        "add Ogre side=orcs ws=40 s=50 t=50 ag=20 w=20 secret=yes",
        "add Ogre w=9\nset Ogre t=5 secret=yes",
    ],
)
def test_the_players_get_no_odds_that_rest_on_a_secret(road, secret):
    road("run -", input=secret)
    for line in ("Ana attack Ogre force=x", "Ogre attack Ana force=x defence=dodge"):
        assert "rest on something secret" in road(f"odds {line} --for players", status=1)
    assert "touches a secret" in road(f"odds {BLOW} --with Ogre.w-=99 --for players", status=1)
    # The heading names the last step that its reader knows of.
    theirs, ours = (road(f"odds {BLOW} --for {who}") for who in ("players", "referee"))
    assert theirs.splitlines()[1:] == ours.splitlines()[1:]


def test_the_players_get_no_odds_of_a_hidden_fighters_roll(road):
    road("record add Ogre ag=20 secret=yes")
    assert "secret" in road("odds start Ana.init=1 Orc.init=1 --for players", status=1)


def test_a_secret_ruling_withholds_only_the_odds_that_it_bears_on(road):
    road("record ruling kills-at=6 secret=yes")
    assert "secret" in road(f"odds {BLOW} --for players", status=1)
    assert "Exact" in road(f"odds {BLOW} damage=1 --for players")


def test_luck_says_when_there_are_too_few_rolls(road):
    assert "No dice have been rolled" in road("luck")
    road(f"record {BLOW} hit=10 defence=none damage=7")
    told = road("luck")
    assert re.search(r"Ana +1 of 1 +0\.4\n", told)
    assert told.count("too few") == 1
    assert "Step 4 went better than expected for Ana" in told


def test_luck_takes_a_whole_game_session(combat):
    for name in ("One", "Two"):
        combat(f"new {name} rules=freeform session=Evening")
        combat("record add Ana")
        combat("record roll Ana d6 faces=6")
    found = json.loads(combat("luck --session Evening --json"))
    assert found["fights"] == ["One", "Two"]
    assert found["fighters"]["Ana"]["dice"][0]["faces"] == {"6": 2}


def test_the_players_luck_leaves_out_what_rests_on_a_hidden_profile(road):
    road("record add Ogre side=orcs ws=7 s=50 t=50 ag=20 w=20 secret=yes")
    road("record Ogre attack Ana force=x hit=3 damage=5")
    assert "needing 7 or less" in road("luck")
    found = json.loads(road("luck --for players --json"))
    assert (found["fighters"], found["least_likely"]) == ({}, [])
    assert found["swings"]["Road"]["furthest"] is None


def test_luck_does_without_the_rule_system(road, monkeypatch):
    def missing(name):
        raise installed.NotInstalled(name)

    road(f"record {BLOW} hit=99")
    monkeypatch.setattr(installed, "system", missing)
    told = road("luck")
    assert "0 of 1" in told
    assert "not installed" in told


def test_the_manual_shows_what_the_commands_print(combat):
    sessions = re.findall(r"```console\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert sessions
    for session in sessions:
        for command, shown in re.findall(r"^\$ combat (.*)\n((?:(?!\$ ).*\n)*)", session, re.M):
            words = shlex.split(command)
            printed = combat(
                [MANUAL.parents[1] / w if w.startswith("fixtures/") else w for w in words]
            )
            assert not shown or printed == shown, command
