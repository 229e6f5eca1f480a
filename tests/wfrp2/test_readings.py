"""Where we chose a reading, `why` says so."""

import pytest

from tests.support.readings import readings
from tests.wfrp2.duel import duel


@pytest.mark.parametrize(
    ("rule", "bob", "lines"),
    [
        (
            "shield-and-defensive",
            "offhand=shield qualities=defensive",
            "Ann attack Bob hit=1 defence=parry defend=50",
        ),
        (
            "bought-defence",
            "fortune=1",
            "Bob fortune buy=parry; Ann attack Bob hit=1 defence=parry defend=1",
        ),
        ("unmeasured-move", "", "Ann move"),
        ("aim-and-feint", "", "Ann aim; Ann move yards=2"),
    ],
)
def test_why_cites_the_reading_that_decided_it(rule, bob, lines):
    game = duel(bob=bob)
    game(*lines.split("; "))
    assert rule in readings(game)


def test_that_the_stunned_cannot_parry_is_marked_as_the_base_game():
    game = duel(bob="offhand=shield stunned=yes")
    game("Ann attack Bob hit=1 damage=1")
    assert "stunned-defence.none" in game.outcomes
    assert game.fight.chronicle.book.rules["stunned-defence"].origin == "base"
