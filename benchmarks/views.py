"""What a player's view costs after one new step, in a short fight and a long one."""

import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.logs import fight_of
from benchmarks.measure import Result
from combat_es import Actor, open_log
from projections import View
from projections.terminal import board, plain_text, step

ROUNDS = 201


def run(folder: Path) -> Iterator[Result]:
    with ExitStack() as logs:
        views = []
        for steps in (2_000, 200):
            path = shutil.copy(fight_of(steps, folder), folder / f"viewed-{steps}.db")
            fight = logs.enter_context(open_log(path)).fight()
            fight.amend(fight.whatif("1:secret=yes", check_drift=False))
            views.append(View(fight, Actor.player(["Fighter 2"])))
        times = [[_after_a_step(view) for view in views] for _ in range(ROUNDS)]
    long, short = map(statistics.median, zip(*times, strict=True))
    name = "a player's board and latest step after a new one, at 2,000 steps against 200"
    yield Result(name, long / short, 1.5, f"{long * 1000:.2f} ms / {short * 1000:.2f} ms")


def _after_a_step(view: View) -> float:
    view.fight.record('roll "Fighter 1" d6 faces=3')
    began = time.perf_counter()
    plain_text((*board.lines(view.board()), *step.lines(view.latest()[-1])))
    return time.perf_counter() - began
