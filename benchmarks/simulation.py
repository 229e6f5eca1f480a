"""Simulation: against a loop that can play only one fight, on two cores, and in memory."""

import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Result, combat, peak_megabytes, seconds
from combat_es import Runs, open_log
from combat_es.simulation.workers import cores
from projections import View

FIGHT = Path(__file__).with_name("four-a-side.fight")

GUARD = {"ws": 42, "sb": 3, "tb": 3, "armour": 2, "w": 13}
GOR = {"ws": 40, "sb": 4, "tb": 4, "armour": 1, "w": 12}


def guards_win(chance) -> bool:
    """The fight, by a loop that knows nothing else. Each side is its wounds, first target last."""
    guards, gors = [GUARD["w"]] * 4, [GOR["w"]] * 4
    turns = ((guards, GUARD, gors, GOR), (gors, GOR, guards, GUARD))
    while True:
        for attackers, attacker, targets, target in turns:
            for _ in attackers:
                if int(chance() * 100) + 1 > attacker["ws"]:
                    continue
                damage = int(chance() * 10) + 1 + attacker["sb"]
                targets[-1] -= max(0, damage - target["tb"] - target["armour"])
                if targets[-1] < 0:
                    targets.pop()
                    if not targets:
                        return targets is gors


def run(folder: Path) -> Iterator[Result]:
    path = folder / "four-a-side.db"
    with open_log(path, create=True) as log:
        view = View(log.run(FIGHT.read_text(encoding="utf-8"))[-1].fight)
        yield from (_against_loop(view, runs, limit=100) for runs in (1_000, 10_000))
    if cores() > 1:
        jobs = [combat(path, "simulate", "--runs", 40_000, "--jobs", n) for n in (1, 2)]
        one, two = seconds(jobs, rounds=3)
        detail = f"{two:.1f} s / {one:.1f} s"
        yield Result("simulate on two cores / on one", two / one, round(1 / 1.7, 3), detail)
    if sys.platform != "win32":
        few, many = (
            peak_megabytes(path, "simulate", "--runs", n, "--jobs", 1) for n in (5_000, 25_000)
        )
        detail = f"{many:.1f} MB / {few:.1f} MB"
        yield Result("memory of 25,000 runs / 5,000", many / few, 1.2, detail)


def _against_loop(view: View, runs: int, limit: float) -> Result:
    """CPU time a fight, including the time that a new simulation takes to warm up."""
    loops, chance, began = 40_000, random.Random(0).random, time.process_time()
    expected = sum(guards_win(chance) for _ in range(loops)) / loops
    theirs, began = (time.process_time() - began) / loops, time.process_time()
    (case,) = view.simulate(runs=Runs(runs, jobs=1)).cases
    ours = (time.process_time() - began) / runs
    assert abs(case.wins["guards"] - expected) < 2.5 * case.error, "the two disagree on who wins"
    detail = f"{ours * 1e6:.0f} µs / {theirs * 1e6:.0f} µs"
    return Result(f"a simulated fight, of {runs:,} / a loop for it", ours / theirs, limit, detail)
