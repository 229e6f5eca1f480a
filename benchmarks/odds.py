"""The odds: against a script in icepool, and against `show`."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import icepool_w40k2
from benchmarks.measure import Result, combat, python, ratio
from combat_es import open_log
from tests.odds.exchanges import exchanges
from tests.support.games import FIXTURES


def run(folder: Path) -> Iterator[Result]:
    path = folder / "four-against-four.db"
    with open_log(path, create=True) as log:
        log.run(icepool_w40k2.FIGHT)
    ours, theirs = (
        combat(path, "odds", icepool_w40k2.LINE, "--json"),
        python(icepool_w40k2.__file__),
    )
    yield ratio("odds of four dice against four / icepool", ours, theirs, limit=1.5)
    for fixture in sorted(FIXTURES.glob("*.fight")):
        if results := list(_against_show(fixture, folder)):
            yield max(results, key=lambda result: result.value)


def _against_show(fixture: Path, folder: Path) -> Iterator[Result]:
    """Every exchange with a target, stripped of its dice and choices."""
    path = folder / f"odds-{fixture.stem}.db"
    with open_log(path, create=True) as log:
        log.run(fixture.read_text(encoding="utf-8"))
        fights = [log.fight(str(each.id)).chronicle for each in log.fights()]
    for fight in fights:
        named = ("--fight", fight.listing.id)
        for before, line in exchanges(fight):
            yield ratio(
                f"slowest odds in {fixture.name} / show",
                combat(path, *named, "odds", line, "--at", before),
                combat(path, *named, "show"),
                limit=10,
                rounds=3,
            )
