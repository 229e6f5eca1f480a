"""Timing whole processes against each other."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

Run = Callable[[], object]

ROUNDS = 15


class Result(NamedTuple):
    """`detail` holds the two measurements behind a ratio."""

    name: str
    value: float
    limit: float
    detail: str
    unit: str = "x"


def python(*arguments: object) -> Run:
    """A run of the interpreter, with bytecode cached as it is for an installed program."""
    command = [sys.executable, *map(str, arguments)]
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    return lambda: subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=True
    )


def combat(log: object, *arguments: object) -> Run:
    return python("-c", "from cli.__main__ import main; main()", "--log", log, *arguments)


def seconds(runs: Sequence[Run], rounds: int = ROUNDS, reset: Run | None = None) -> list[float]:
    """The median time of each run. They take turns, so a busy moment slows them alike."""
    times: list[list[float]] = [[] for _ in runs]
    for _ in range(rounds + 1):
        for taken, run in zip(times, runs, strict=True):
            if reset:
                reset()
            began = time.perf_counter()
            run()
            taken.append(time.perf_counter() - began)
    # The first round only warms the caches.
    return [statistics.median(taken[1:]) for taken in times]


def ratio(
    name: str, run: Run, against: Run, limit: float, rounds: int = ROUNDS, reset: Run | None = None
) -> Result:
    ours, theirs = seconds([run, against], rounds, reset)
    return Result(name, ours / theirs, limit, f"{ours * 1000:.1f} ms / {theirs * 1000:.1f} ms")


# A child's peak starts from its parent's size, so a small parent stands in between.
_WATCH = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "cli", *sys.argv[1:]], capture_output=True, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def peak_megabytes(log: object, *arguments: object) -> float:
    """The most memory that a command takes."""
    watched: Any = python("-c", _WATCH, "--log", log, *arguments)()
    return int(watched.stdout) * (1 if sys.platform == "darwin" else 1024) / 1e6
