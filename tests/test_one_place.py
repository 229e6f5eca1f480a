"""A talent, a condition, a report and a route each take one edit, tried on a copy of the source."""

import json
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.web.serving import COMBAT, Server

ROOT = Path(__file__).parents[1]

TALENT = """
DUELLIST = _talent("duellist", "+5 to hit in melee.", Modifier(TO_HIT, 5, only="melee"))
"""
CONDITION = """
    dazzled = Condition("-20 to hit", modifiers=[Modifier(TO_HIT, -20)], forbids=["aim"])
"""
REPORT = '''
from typing import TypedDict

import click

from cli import options, output
from cli.context import pass_log_context
from projections.json.shapes import printed_by


@printed_by("headcount")
class HeadcountData(TypedDict):
    fighters: int


@click.command()
@options.audience
@options.as_json
@pass_log_context
def command(context, audience, as_json):
    """Count the fighters."""
    data = HeadcountData(fighters=len(context.view(audience).board().rows))
    output.report(data, lambda each: [f"{each['fighters']} fighters"], dict, as_json)
'''
ROUTE = """
from starlette.responses import JSONResponse

from combat_web.visits import Routes

routes = Routes()


@routes("GET /api/headcount")
def headcount(visit):
    return JSONResponse({"fighters": len(visit.view.board().rows)})
"""
FIGHT = """
fight Road rules=wfrp2
add Ann side=party ws=40 s=30 t=30 ag=30 w=12 talents=Duellist
add Orc side=foes ws=30 s=40 t=40 ag=20 w=8
add Lurker side=foes like=sneak ag=10 unseen=yes
start init=9,5,1
Ann attack Orc hit=99
Ann pass
condition Orc dazzled rounds=2
"""


def insert(path, after, text):
    source = path.read_text(encoding="utf-8")
    assert after in source
    path.write_text(source.replace(after, after + text, 1), encoding="utf-8")


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    for package in ("cli", "combat_es", "combat_web", "projections"):
        shutil.copytree(ROOT / package, folder / package)
    wfrp = folder / "combat_es/systems/wfrp2"
    insert(wfrp / "talents.py", "# Melee\n", TALENT)
    insert(wfrp / "conditions.py", "class Conditions(Combatant):", CONDITION)
    (folder / "cli/commands/headcount.py").write_text(REPORT, encoding="utf-8")
    (folder / "combat_web/routes/headcount.py").write_text(ROUTE, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        # Python looks in the working folder first, so every process runs the copy.
        patch.chdir(folder)
        run("run -", FIGHT)
        yield folder


def run(arguments, given="", status=0):
    line = [*COMBAT, "--log", "combat.db", *shlex.split(arguments)]
    done = subprocess.run(line, input=given, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_a_talent(copy):
    assert "needed 45 or less (WS 40 + duellist 5)" in run("replay")
    assert "+5 to hit in melee" in run("rules wfrp2 duellist")


def test_a_condition(copy):
    assert json.loads(run("show --json"))["conditions"] == {"Orc": {"dazzled": 2}}
    assert "dazzled" in run("record Orc aim", status=1)
    assert "needed 10 or less (WS 30 - dazzled 20)" in run("record Orc attack Ann hit=99")


def test_a_report_keeps_secrets_unasked(copy):
    assert run("headcount") == "3 fighters\n"
    assert json.loads(run("headcount --for players --json")) == {"fighters": 2}


def test_a_route_needs_a_seat_and_keeps_secrets_unasked(copy):
    with Server(copy / "combat.db") as server:
        tokens = (None, server.seat("Jo", "Ann"), server.referee)
        stranger, player, referee = (server.client(t).get("/api/headcount") for t in tokens)
    assert stranger.status_code == 401
    assert (player.json(), referee.json()) == ({"fighters": 2}, {"fighters": 3})
