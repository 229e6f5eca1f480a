"""A measure of work that is the same on every machine, so that the same odds come out on each."""

from combat_es.progress import Progress

EXACT = 4_000_000
"""The most that is spent on exact odds. A unit is about what it takes to read one field."""
SAMPLING = 3_000_000
RUN = 8
"""What it costs to run a rule once, besides the fields that it reads."""
REPORT_EVERY = 10_000


class TooMuchWork(Exception):
    pass


class Work:
    def __init__(self, limit: int, progress: Progress | None = None) -> None:
        self.limit, self.done = limit, 0
        self._progress, self._report_at = progress, 0

    def spend(self, units: int) -> None:
        """Raise `TooMuchWork`, and spend nothing, if there is not so much left."""
        if self.done + units > self.limit:
            raise TooMuchWork
        self.done += units
        if self._progress and self.done >= self._report_at:
            self._report_at = self.done + REPORT_EVERY
            self._progress(self.done, self.limit)
