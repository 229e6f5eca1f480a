"""What only happens at a terminal: questions, confirmation, paging and colour."""

import json
import os
import sys
from contextlib import contextmanager

import pytest

from tests.support.games import FIXTURES

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@contextmanager
def terminal(*arguments, status=0, **environment):
    import pexpect

    env = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"} | environment
    child = pexpect.spawn(sys.executable, ["-m", "cli", *arguments], env=env, encoding="utf-8")
    yield child
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == status


def converse(child, *turns):
    for awaited, reply in turns:
        child.expect_exact(awaited)
        child.sendline(reply)


def gertrude(combat):
    return json.loads(combat("show --json"))["fighters"]["Gertrude"]


@pytest.fixture
def road(combat):
    combat(["run", FIXTURES / "gertrude.fight"])
    return combat


def test_record_asks_for_each_missing_answer(road):
    road("undo")
    with terminal("record", "Sergeant charge Gertrude") as child:
        converse(
            child,
            ("needing 52 or less", "480"),
            ("no face 480", "48"),
            ("parry (needs 38) / none", "none"),
        )
        converse(
            child,
            ("d10 for damage", "back"),
            ("parry (needs 38) / none", "p"),
            ("needing 38", "77"),
        )
        converse(child, ("d10 for damage", "later"))
    with terminal("answer") as child:
        converse(child, ("d10 for damage", "6"))
    assert gertrude(road)["wounds"] == 5


def test_amend_asks_for_just_the_new_dice_and_then_whether_to_store(road):
    with terminal("amend", "4:hit=10") as child:
        converse(
            child, ("Gertrude rolls d10 for damage", "11"), ("no face 11", "5"), ("record?", "y")
        )
    assert json.loads(road("show --json"))["fighters"]["Roadwarden"]["wounds"] == 11 - (
        5 + 3 - 3 - 1
    )


def test_an_amendment_that_is_declined_stores_nothing(road):
    with terminal("amend", "8:defend=77", status=1) as child:
        converse(child, ("record?", "n"))
    assert gertrude(road)["wounds"] == 12


def test_replay_pages_back_and_forth(road):
    with terminal("replay", "--step", "--from", "4", NO_COLOR="1") as child:
        for step, key in ((4, " "), (5, "b"), (4, "q")):
            child.expect_exact(f"Step {step}  Gertrude")
            child.expect_exact("q: quit")
            child.waitnoecho()
            child.send(key)


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_honours_no_color(road, environment, coloured):
    with terminal("show", **environment) as child:
        child.expect_exact("Roadwarden")
        assert ("\x1b[" in child.before) is coloured


@pytest.mark.parametrize("command", ["history", "export", "record Gertrude dance"])
def test_a_terminal_gets_no_line_that_it_would_have_to_cut(road, command):
    road(["record", "note", "The lantern swings and " * 9])
    status = int(command.startswith("record"))
    with terminal(*command.split(), status=status, NO_COLOR="1") as child:
        printed = child.read()
    assert 40 < max(map(len, printed.splitlines())) < 80
