"""The odds: against a script in icepool, and against `show`."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import icepool_w40k2
from benchmarks.measure import Result, Run, combat, python, ratio
from combat_es import open_log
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
        fights = [log.fight(str(each.id)).chronicle for each in log.fights()]
    runs = [
        combat(path, "--fight", fight.listing.id, "odds", line, "--at", before)
        for fight in fights
        for before, line in exchanges(fight)
    ]
    if runs:
        slowest = max(runs, key=_time_once)
        name = f"slowest odds in {fixture.name} / show"
        yield ratio(name, slowest, combat(path, "show"), limit=10, rounds=3)


def _time_once(run: Run) -> float:
    began = time.perf_counter()
    run()
    return time.perf_counter() - began
