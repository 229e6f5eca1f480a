"""Sharing runs among processes.

A worker is a new interpreter that reads pickles from its standard input. Unlike one made by
`multiprocessing`, it never imports the caller's script and never sees a Ctrl-C. It ends when its
input does, so none outlives the program. This process plays too, and takes over if one fails.
"""

import gc
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Lock, Thread
from typing import IO, Any

from combat_es import installed
from combat_es.progress import Progress
from combat_es.simulation.batch import Batch
from combat_es.simulation.tally import Tally

SHARE_SECONDS = 0.25
"""How long a share of the runs should take here, between two reports of progress."""
WORKER_SHARE_SECONDS = 2.0
"""The same for a worker. It idles after each, until its thread wins the interpreter's lock."""
WORTH_WORKERS = 1.0
"""The seconds of work that must be left for workers to be started."""

_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    f"from {__name__} import serve; serve()"
)


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class _Pool:
    """The runs that are still to be played, and the tallies of the rest. Any thread may use it."""

    def __init__(self, batch: Batch, jobs: int) -> None:
        self.tallies = [Tally() for _ in batch.scenarios]
        self.done = 0
        self._left, self._jobs, self._lock = [range(batch.runs.count)], jobs, Lock()

    def work(
        self, play: Callable[[range], list[Tally]], after: Callable[[], None], seconds: float
    ) -> None:
        """Play shares of about `seconds` until none is left. One that is not finished goes back."""
        size = 1
        while share := self._take(size):
            began = time.perf_counter()
            try:
                tallies = play(share)
            except BaseException:
                self._left.append(share)
                raise
            self._add(share, tallies)
            each = (time.perf_counter() - began) / len(share)
            size = max(1, int(min(4 * len(share), seconds / (each or 1e-9))))
            after()

    def _take(self, size: int) -> range:
        with self._lock:
            left = self._left.pop() if self._left else range(0)
            # Shares shrink towards the end, so that everyone finishes together.
            size = min(size, 1 + len(left) // (2 * self._jobs))
            self._left += filter(None, [left[size:]])
            return left[:size]

    def _add(self, share: range, tallies: list[Tally]) -> None:
        with self._lock:
            self.done += len(share)
            for total, tally in zip(self.tallies, tallies, strict=True):
                total.add(tally)


def play_all(batch: Batch, progress: Progress | None) -> list[Tally]:
    """The tallies of all the runs. Workers are started only if the work turns out to be long."""
    total, began = batch.runs.count, time.perf_counter()
    jobs = min(batch.runs.jobs or cores(), total)
    pool, threads = _Pool(batch, jobs), list[Thread]()
    with ExitStack() as workers:

        def after_share() -> None:
            if progress:
                progress(pool.done, total)
            spent = time.perf_counter() - began
            # The first runs are the slowest, so the pace is judged only after a while.
            left = spent * (total / (pool.done or 1) - 1)
            if not threads and min(4 * spent, left) > WORTH_WORKERS:
                threads.extend(_start(batch, pool, workers) for _ in range(jobs - 1))

        pool.work(batch.play, after_share, SHARE_SECONDS)
        while pool.done < total:
            time.sleep(0.002)
            pool.work(batch.play, after_share, SHARE_SECONDS)
    return pool.tallies


def _start(batch: Batch, pool: _Pool, workers: ExitStack) -> Thread:
    """Start a worker, and a thread that keeps it busy. Both end when `workers` is closed."""
    thread = Thread()
    with suppress(OSError):
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        thread = Thread(target=_feed, args=(process, batch, pool), daemon=True)
        workers.callback(_stop, process, thread)
        thread.start()
    return thread


def _feed(process: "subprocess.Popen[bytes]", batch: Batch, pool: _Pool) -> None:
    requests, replies = process.stdin, process.stdout
    assert requests
    assert replies

    def ask(message: object) -> Any:
        _send(message, requests)
        return pickle.load(replies)

    # Whatever made it fail, the caller meets again when it plays those runs itself.
    with suppress(Exception), requests, replies:
        _send(sys.path, requests)
        ask((batch.system.name, batch.scenarios, batch.runs))
        pool.work(ask, lambda: None, WORKER_SHARE_SECONDS)


def _stop(process: "subprocess.Popen[bytes]", thread: Thread) -> None:
    process.kill()
    process.wait()
    if thread.is_alive():
        thread.join()


def _send(message: object, stream: IO[bytes]) -> None:
    pickle.dump(message, stream)
    stream.flush()


def serve() -> None:
    """A worker's whole life: read the batch, and then play each share that is sent."""
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    # A plug-in may print.
    sys.stdout = sys.stderr
    # The memo's trees hold no garbage, and each full collection would walk them all.
    gc.set_threshold(200_000)
    name, scenarios, runs = pickle.load(requests)
    batch = Batch(installed.system(name), scenarios, runs)
    _send(None, replies)
    with suppress(EOFError):
        while True:
            _send(batch.play(pickle.load(requests)), replies)
