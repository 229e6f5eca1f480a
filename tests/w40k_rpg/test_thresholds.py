"""`add` and `set` put a fighter out by the same thresholds."""

import pytest

from tests.support.games import Game
from tests.w40k_rpg.skirmish import muster


@pytest.mark.parametrize(
    ("fields", "out"),
    [
        ("critical=7", False),
        ("critical=8", True),
        ("fatigue=3", False),
        ("fatigue=4", True),
        ("critical=9 fatigue=7 out=no", False),
    ],
)
def test_add_and_set_agree(fields, out):
    game = muster(Ana=fields)
    game(f"set Ork {fields}")
    assert (game["Ana"]["out"], game["Ork"]["out"]) == (out, out)


def test_fatigue_may_be_added_before_toughness_is_known():
    assert not Game("fight Test rules=w40k-rpg\nadd Ana fatigue=9")["Ana"]["out"]


def test_keep_puts_nobody_out():
    game = muster(Ana="critical=9 out=no")
    fight = game.log.run("fight Next rules=w40k-rpg from=Test keep=blue")[-1].fight
    ana = fight.state["fighters"]["Ana"]
    assert (ana["critical"], ana["out"]) == (9, False)
