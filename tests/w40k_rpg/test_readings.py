"""Where we chose a reading, `why` says so."""

import pytest

from tests.support.readings import readings
from tests.w40k_rpg.skirmish import skirmish

SHOT = "Ana shoot Ork hit=5 defence=none"


@pytest.mark.parametrize(
    ("rule", "ana", "lines"),
    [
        ("further-fury", "", f"{SHOT} damage=10,10,1 fury=5"),
        ("cover-in-use", "", f"set Ork cover=4; {SHOT} damage=2"),
        ("own-opponent", "", "set Ana ranges.Ork=engaged; Ana shoot Ork hit=90"),
        ("blast-victims", "blast=1", f"set Ork ranges.Grot=close; {SHOT} defence=none damage=2"),
    ],
)
def test_why_cites_the_reading_that_decided_it(rule, ana, lines):
    game = skirmish(Ana=ana, Ork="", Grot="")
    game(*lines.split("; "))
    assert rule in readings(game)
