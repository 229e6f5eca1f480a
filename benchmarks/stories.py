"""What the replay page costs, in time and in bytes, and how wordy the story of an evening is."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.logs import fight_of
from benchmarks.measure import Result, Run, combat, ratio
from tests.stories.wordiness import EVENING, wordiness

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
    told = wordiness(EVENING.read_text(encoding="utf-8"))
    yield Result(
        "Words an exchange, in the story of a WFRP evening",
        told.words / told.exchanges,
        12,
        f"{told.words:,} words / {told.exchanges} exchanges",
        "",
    )
    yield Result(
        "Uses of its commonest phrase, in 25 exchanges",
        25 * told.uses / told.exchanges,
        1,
        f"`{told.phrase}` {told.uses} times",
        "",
    )


def _export(log: Path) -> Run:
    return combat(log, "export", "-o", log.with_suffix(".html"))
