"""How likely each reading of a roll is, found without listing the rolls wherever that can be."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import Any, TypeVar

from combat_es.kit.dice import Dice, Faces, Reading, Stepped
from combat_es.odds.budget import Work
from combat_es.odds.distribution import Fork

R = TypeVar("R", bound=Hashable)


class Readings:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._known: dict[tuple[Faces, Dice, Reading[Any]], Fork[Any]] = {}

    def of(self, shown: Faces, dice: Dice, read: Reading[R]) -> Fork[R]:
        """The readings of the faces that are `shown` together with those of `dice`."""
        if isinstance(read, Stepped):
            self._spend_on_totals(dice)
            return _fork(dice, _steps(dice, sum(shown), read))
        # A function that was made for this roll alone will never be seen again.
        if "<locals>" in getattr(read, "__qualname__", "<locals>"):
            return self._by_listing(shown, dice, read)
        if (shown, dice, read) not in self._known:
            self._known[shown, dice, read] = self._by_listing(shown, dice, read)
        return self._known[shown, dice, read]

    def successes(self, dice: Dice, needed: int) -> Fork[int]:
        """How many of the dice show `needed` or more."""
        count, good = dice.count, min(max(dice.sides - needed + 1, 0), dice.sides)
        self._work.spend(count * count)
        bad = dice.sides - good
        ways = ((n, comb(count, n) * good**n * bad ** (count - n)) for n in range(count + 1))
        return _fork(dice, ways)

    def _by_listing(self, shown: Faces, dice: Dice, read: Reading[R]) -> Fork[R]:
        is_total = read is sum
        if is_total:
            self._spend_on_totals(dice)
            # To `sum`, a total is as good as the faces that make it.
            totals = dice.totals()
            return _fork(
                dice, zip(_read_all(read, shown, zip(totals)), totals.values(), strict=True)
            )
        self._work.spend(dice.multisets * (dice.count**2 + 1) // 4)
        rolls, ways = dice.rolls()
        readings = _read_all(read, shown, rolls)
        if dice.count == 1:
            return Fork.of(Counter(readings), dice.sides)
        return _fork(dice, zip(readings, ways, strict=True))

    def _spend_on_totals(self, dice: Dice) -> None:
        if dice.count > 1:
            self._work.spend(dice.count * dice.count * dice.sides // 4)


def _read_all(read: Reading[R], shown: Faces, rolls: Iterable[Faces]) -> Iterable[R]:
    return map(read, [shown + faces for faces in rolls] if shown else rolls)


def _fork(dice: Dice, readings: Iterable[tuple[R, int]]) -> Fork[R]:
    merged: dict[R, int] = {}
    for reading, ways in readings:
        if ways:
            merged[reading] = merged.get(reading, 0) + ways
    return Fork(tuple(merged), tuple(merged.values()), dice.sides**dice.count)


def _steps(dice: Dice, shown: int, read: Stepped[R]) -> Iterable[tuple[R, int]]:
    lowest, highest = shown + dice.count, shown + dice.count * dice.sides
    up_to, so_far = _ways_up_to(dice), 0
    for total in sorted({highest, *[edge for edge in read.edges if lowest <= edge < highest]}):
        ways = up_to[total - lowest]
        yield read.of_total(total), ways - so_far
        so_far = ways


@lru_cache(maxsize=32)
def _ways_up_to(dice: Dice) -> list[int]:
    """For each total from the lowest, how many rolls come to no more."""
    return list(accumulate(dice.totals().values()))
