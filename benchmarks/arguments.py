"""How long an argument takes to settle."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.logs import fight_of
from benchmarks.measure import Result, combat, ratio
from combat_es import open_log

CHANGE = "offhand-parry=-1"


def run(folder: Path) -> Iterator[Result]:
    log = fight_of(200, folder)
    with open_log(log) as opened:
        assert opened.fight().whatif(CHANGE).stopped is None, "it must replay the whole fight"
    name = "`whatif` over all of a 200-step fight, against `show`"
    yield ratio(name, combat(log, "whatif", CHANGE), combat(log, "show"), 2)
