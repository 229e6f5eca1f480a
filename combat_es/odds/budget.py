"""Limits on the cost of odds. They count operations, not time, so all machines agree."""

from combat_es.progress import Progress

EXACT = 4_000_000
"""The budget for exact odds. One unit is about the cost of reading one field."""
SAMPLING = 300_000
"""The least budget for an estimate. After a long exact attempt, it is a quarter of that."""
RUN_COST = 8
"""What it costs to run a rule once, besides the fields that it reads."""
REPORT_EVERY = 10_000


class OverBudget(Exception):
    """The calculation would cost more than its budget."""


class Budget:
    """Counts the units spent against a limit, and reports progress."""

    def __init__(self, limit: int, progress: Progress | None = None) -> None:
        self.limit, self.spent = limit, 0
        self._progress, self._report_at = progress, 0

    def spend(self, units: int) -> None:
        """Spend the units, or raise `OverBudget` and spend none if too few are left."""
        if self.spent + units > self.limit:
            raise OverBudget
        self.spent += units
        if self._progress and self.spent >= self._report_at:
            self._report_at = self.spent + REPORT_EVERY
            self._progress(self.spent, self.limit)
