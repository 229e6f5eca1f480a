"""A progress line on standard error, for work that turns out to take more than a second."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from combat_es import Progress

QUIET_SECONDS = 1.0


@contextmanager
def progress(doing: str, *, as_share: bool = False) -> Iterator[Progress]:
    """Gives a function to tell how much is done, and of how much. `as_share` shows a percentage."""
    on_terminal = sys.stderr.isatty()
    next_at, shown = time.monotonic() + QUIET_SECONDS, ""

    def update(done: int, total: int) -> None:
        nonlocal next_at, shown
        if (now := time.monotonic()) >= next_at:
            # A terminal's line is redrawn; anywhere else each report stays.
            next_at = now + (0.1 if on_terminal else 5)
            shown = f"{doing}: " + (f"{done / total:.0%}" if as_share else f"{done:,} of {total:,}")
            sys.stderr.write(f"\r{shown}" if on_terminal else f"{shown}\n")
            sys.stderr.flush()

    try:
        yield update
    finally:
        if shown and on_terminal:
            sys.stderr.write(f"\r{' ' * len(shown)}\r")
