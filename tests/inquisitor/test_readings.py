"""Where we chose a reading, `why` says so."""

import pytest

from projections import View, terminal
from projections.terminal.why import lines
from tests.inquisitor.duel import ANN_WINS, pressing
from tests.support.readings import readings

BLOW = "Ann attack Bob defence=none location=20"


@pytest.mark.parametrize(
    ("rule", "ann", "bob", "lines"),
    [
        (
            "initiating-after-a-feint",
            "skills=feint",
            "",
            f"Ann feint Bob defence=none hit=10; {ANN_WINS} action=hold",
        ),
        ("alertness-forgone", "skills=always-alert", "", f"{ANN_WINS} action=hold"),
        ("critical-damage", "", "", f"{BLOW} hit=6 damage=1"),
        (
            "soft-stance-limit",
            "",
            "s=55 stance=soft",
            f"{BLOW} hit=50 damage=6 knockback=3 footing=1",
        ),
        ("knockback-when-out", "", "injury=50", f"{BLOW} hit=50 damage=6 knockback=3"),
    ],
)
def test_why_cites_the_reading_that_decided_it(rule, ann, bob, lines):
    game = pressing(ann, bob)
    game(*lines.split("; "))
    assert rule in readings(game)


@pytest.mark.parametrize(("ws", "roll", "fate"), [(100, 97, "fails"), (1, 3, "passes")])
def test_a_result_that_goes_against_the_numbers_says_why(ws, roll, fate):
    game = pressing(f"ws={ws}")
    game(f"{BLOW} hit={roll} damage=1")
    why = View(game.fight).why("last")
    assert f"rolled {roll}, which always {fate}" in game.told
    assert f"{roll} always {fate}" in terminal.plain_text(lines(why))
    assert "test" in why.rules
