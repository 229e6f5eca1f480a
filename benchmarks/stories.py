"""What the replay page costs, in time and in bytes."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.logs import fight_of
from benchmarks.measure import Result, Run, combat, ratio

STEPS = 200


def run(folder: Path) -> Iterator[Result]:
    short, long = fight_of(STEPS, folder), fight_of(10 * STEPS, folder)
    yield ratio(
        "`html` of a 200-step fight, against `show`", _export(short), combat(short, "show"), 5
    )
    yield ratio("`html` of 2,000 steps, against 200", _export(long), _export(short), 10, rounds=5)
    small, large = (log.with_suffix(".html").stat().st_size for log in (short, long))
    yield Result("The page of a 200-step fight", small / 1e6, 1, f"{small:,} bytes", " MB")
    yield Result(
        "The page of 2,000 steps, against 200", large / small, 10, f"{large:,} / {small:,} bytes"
    )


def _export(log: Path) -> Run:
    return combat(log, "export", "-o", log.with_suffix(".html"))
