"""The odds: against a script in icepool, and against `show`."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import icepool_w40k2
from benchmarks.measure import Result, combat, python, ratio
from combat_es import Fight, open_log
from tests.odds.exchanges import exchanges
from tests.support.games import FIXTURES

EVENINGS = ("the-fuel-dump", "the-pump-house", "the-reliquary", "the-slag-heaps")
"""The long fights that are measured beside the short ones."""


def run(folder: Path) -> Iterator[Result]:
    path = folder / "four-against-four.db"
    with open_log(path, create=True) as log:
        log.run(icepool_w40k2.FIGHT)
    ours, theirs = (
        combat(path, "odds", icepool_w40k2.LINE, "--json"),
        python(icepool_w40k2.__file__),
    )
    yield ratio("odds of four dice against four / icepool", ours, theirs, limit=1.5)
    evenings = (FIXTURES / "evenings" / f"{name}.fight" for name in EVENINGS)
    for fixture in sorted([*FIXTURES.glob("*.fight"), *evenings], key=lambda path: path.name):
        yield from _against_show(fixture, folder)


def _against_show(fixture: Path, folder: Path) -> Iterator[Result]:
    """The slowest of the exchanges with a target, stripped of its dice and choices."""
    path = folder / f"odds-{fixture.stem}.db"
    with open_log(path, create=True) as log:
        log.run(fixture.read_text(encoding="utf-8"))
        fights = [log.fight(str(each.id)) for each in log.fights()]
        lines = [(fight, *each) for fight in fights for each in exchanges(fight.chronicle)]
        if not lines:
            return
        # Start-up is the same for all, so they are compared in this process, once it is warm.
        _cpu_time(*lines[0])
        fight, before, line = max(lines, key=lambda each: _cpu_time(*each))
        slowest = combat(path, "--fight", fight.chronicle.listing.id, "odds", line, "--at", before)
    name = f"slowest odds in {fixture.name} / show"
    yield ratio(name, slowest, combat(path, "show"), limit=10, rounds=3)


def _cpu_time(fight: Fight, before: int, line: str) -> float:
    began = time.process_time()
    fight.odds(line, at=before)
    return time.process_time() - began
