"""A closed terminal or a `kill` ends the program by an exception, so that the log is closed."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_held: list[list[int]] = []


def end_cleanly() -> None:
    for name in ("SIGHUP", "SIGTERM", "SIGBREAK"):
        number = getattr(signal, name, None)
        # Under nohup, a hang-up stays ignored.
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _end)


@contextmanager
def held() -> Iterator[list[int]]:
    """Put off ending until the block is left. It is given a list of the signals that have come.

    An event loop may hang if an exception lands in the middle of it.
    """
    arrived: list[int] = []
    _held.append(arrived)
    try:
        yield arrived
    finally:
        _held.pop()
        if arrived:
            raise SystemExit(128 + arrived[0])


def _end(number: int, frame: object) -> None:
    # A closing terminal may send it twice, and the second must not cut the closing short.
    signal.signal(number, signal.SIG_IGN)
    if not _held:
        raise SystemExit(128 + number)
    _held[-1].append(number)
