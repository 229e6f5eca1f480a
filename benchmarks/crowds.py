"""How the cost of reading a fight grows with the number of fighters."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Result, Run, combat, ratio
from combat_es import open_log

PASSES = 60
LIMIT = 5
"""Four times the fighters may cost this many times as much."""


def run(folder: Path) -> Iterator[Result]:
    yield ratio(
        "`html` of 500 fighters in `w40k-rpg`, against 125",
        _page_of_battle(500, folder),
        _page_of_battle(125, folder),
        LIMIT,
        rounds=3,
    )
    many, few = (_secret_visits(fighters, folder) for fighters in (2000, 500))
    for words in (["show"], ["export", "-f", "html"]):
        name = f"`{words[-1]}` for players after 2,000 secret fighters came and went, against 500"
        runs = (combat(log, *words, "--for", "players") for log in (many, few))
        yield ratio(name, next(runs), next(runs), LIMIT, rounds=3)


def _page_of_battle(fighters: int, folder: Path) -> Run:
    """Two sides of equal size, each in its own place."""
    log = _log(
        folder / f"{fighters}-fighters.db",
        "fight Battle rules=w40k-rpg",
        f"add Guard like=trooper side=guards count={fighters // 2} initiative=5",
        f"add Rebel like=trooper side=rebels count={fighters - fighters // 2} initiative=3",
        "start",
        *(f'"Guard {number}" pass' for number in range(1, PASSES + 1)),
    )
    return combat(log, "export", "-f", "html", "-o", log.with_suffix(".html"))


def _secret_visits(fighters: int, folder: Path) -> Path:
    visits = (f"add Spy{n} hp=5 secret=yes\nremove Spy{n}" for n in range(fighters))
    return _log(folder / f"{fighters}-secrets.db", "fight Spies rules=freeform", *visits)


def _log(path: Path, *lines: str) -> Path:
    with open_log(path, create=True) as log:
        log.run("\n".join(lines))
    return path
