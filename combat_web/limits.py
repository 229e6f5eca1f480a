"""How much the server takes from anyone. docs/http.md lists the same."""

import time
from collections.abc import Callable, Hashable
from typing import NamedTuple


class Rate(NamedTuple):
    """So many requests at once, and then so many a second."""

    burst: int
    per_second: int


BODY_BYTES = 256_000
UPLOAD_BYTES = 21_000_000
BODY_SECONDS = 30
FORM_FIELDS = 1_000

STRANGER_RATE = Rate(300, 10)
PLAYER_RATE = Rate(600, 100)
REFEREE_RATE = Rate(5_000, 1_000)

STREAMS_PER_SEAT = 64
STREAMS = 500
CONNECTIONS = 800
SLOW_REQUESTS_PER_SEAT = 12
ODDS_SECONDS = 5
SIMULATION_SECONDS = 60
RUNS = 10_000

_MOST_BUCKETS = 10_000


class RateLimiter:
    """A token bucket for each sender."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def allows(self, sender: Hashable, rate: Rate) -> bool:
        now = self._clock()
        left, then = self._buckets.pop(sender, (rate.burst, now))
        left = min(rate.burst, left + (now - then) * rate.per_second)
        self._buckets[sender] = (left - 1 if left >= 1 else left), now
        if len(self._buckets) > _MOST_BUCKETS:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1
