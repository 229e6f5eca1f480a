"""How fast a log opens, writes and grows."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.logs import campaign_of, fight_of, script_of
from benchmarks.measure import Result, Run, combat, peak_megabytes, python, ratio, seconds
from combat_es import open_log

EVENTS = 100_000
FIGHT = "Random wfrp2 1"


def run(folder: Path) -> Iterator[Result]:
    yield from start_up(folder)
    yield from growth(folder)
    yield rebuilding(folder)
    yield from long_scripts(folder)
    yield exporting(folder)


def start_up(folder: Path) -> Iterator[Result]:
    log, scratch = fight_of(200, folder), folder / "scratch.db"
    imports = python("-c", "import click, msgspec, eventsourcing.sqlite")
    # The line that was played next in the same seeded fight.
    line = script_of(201, folder).read_text(encoding="utf-8").splitlines()[-1]
    for words in (["show"], ["record", line], ["undo"]):
        name = f"`{words[0]}` on a 200-step fight, against importing the libraries"
        command = combat(scratch, *words)
        yield ratio(
            name,
            command,
            imports,
            1.4 if words[0] == "record" else 1.5,
            rounds=31,
            reset=lambda: _copy(log, scratch),
        )


def _copy(log: Path, to: Path) -> None:
    """Right through to the disk, or the next write's own sync would pay for the copy too."""
    with to.open("wb") as file:
        file.write(log.read_bytes())
        file.flush()
        os.fsync(file.fileno())


def growth(folder: Path) -> Iterator[Result]:
    short, long = fight_of(200, folder), fight_of(2_000, folder)
    name = "`show` on a 2,000-step fight, against a 200-step one"
    yield ratio(name, combat(long, "show"), combat(short, "show"), 2, rounds=31)
    many, one = (
        combat(log, "--fight", FIGHT, "show") for log in (campaign_of(500, 200, folder), short)
    )
    yield ratio("`show` in a log of 500 fights, against a log of one", many, one, 1.1, rounds=31)
    peak = peak_megabytes(long, "show")
    yield Result("peak memory of `show` on a 2,000-step fight", peak, 100, "", " MB")


class StandardFight(Aggregate):
    """The library's usual way, given the same events and made to keep only the same fields."""

    def __init__(self) -> None:
        self.fields: dict[str, dict[str, Any]] = {}

    @event("Happened")
    def happen(self, by: str, content: dict[str, Any]) -> None:
        for who, field, _old, new in content.get("effects", ()):
            self.fields.setdefault(who, {})[field] = new


def rebuilding(folder: Path) -> Result:
    with open_log(fight_of(2_000, folder)) as log:
        steps = 2_000 * EVENTS // log.fight().stream.version
    path = fight_of(steps, folder)
    application: Application[UUID] = Application(
        {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "standard.db")}
    )
    standard = StandardFight()
    with open_log(path) as log:
        count = log.fight().stream.version
        for entry in log.fight().events():
            standard.happen(entry.by, msgspec.to_builtins(entry.event))
    application.save(standard)
    id = standard.id
    del standard

    def ours() -> None:
        with open_log(path) as log:
            _ = log.fight().state

    name = f"rebuilding state from {count:,} events, against the standard `Aggregate`"
    try:
        return ratio(name, ours, lambda: application.repository.get(id), 0.2, rounds=5)
    finally:
        application.close()


def long_scripts(folder: Path) -> Iterator[Result]:
    scratch = folder / "scratch.db"
    scripts = [script_of(steps, folder) for steps in (1, 1_000, 10_000)]
    runs: list[Run] = [combat(scratch, "run", script) for script in scripts]
    times = seconds(runs, rounds=11, reset=lambda: scratch.unlink(missing_ok=True))
    peaks = []
    for script in scripts:
        scratch.unlink(missing_ok=True)
        peaks.append(peak_megabytes(scratch, "run", script))
    for what, (bare, short, long), unit in (("time", times, "s"), ("memory", peaks, "MB")):
        yield Result(
            f"`run` of 10,000 steps against 1,000, in {what} above start-up",
            (long - bare) / (short - bare),
            11,
            f"{long - bare:.2f} {unit} / {short - bare:.2f} {unit}",
        )


def exporting(folder: Path) -> Result:
    """A backup holds one fight at a time in memory, however many the log has."""
    small, large = fight_of(200, folder), campaign_of(500, 200, folder)
    bare, peak = (
        peak_megabytes(log, "export", "--all", "-o", folder / "backup.jsonl")
        for log in (small, large)
    )
    size = large.stat().st_size / 1e6
    name = "`export --all` of 500 fights, in memory above that of one, against the log's size"
    return Result(name, (peak - bare) / size, 0.25, f"{peak - bare:.1f} MB / {size:.1f} MB")
