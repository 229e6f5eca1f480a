"""The chance of each result of a roll, found without listing every roll where possible."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import Any, TypeVar

from combat_es.kit.dice import Dice, FaceReader, Faces, Stepped
from combat_es.odds.budget import Budget
from combat_es.odds.distribution import Fork

R = TypeVar("R", bound=Hashable)


class RollWeights:
    """Builds the `Fork` of a roll, and charges the cost to a budget."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._cache: dict[tuple[Faces, Dice, FaceReader[Any]], Fork[Any]] = {}

    def of(self, given_faces: Faces, dice: Dice, read: FaceReader[R]) -> Fork[R]:
        """The results of `read` over every roll of `dice`, together with the given faces."""
        if isinstance(read, Stepped):
            self._spend_on_totals(dice)
            return _fork(dice, _by_edges(dice, sum(given_faces), read))
        # A closure is new for each roll, so caching it would gain nothing.
        if "<locals>" in getattr(read, "__qualname__", "<locals>"):
            return self._by_listing(given_faces, dice, read)
        if (given_faces, dice, read) not in self._cache:
            self._cache[given_faces, dice, read] = self._by_listing(given_faces, dice, read)
        return self._cache[given_faces, dice, read]

    def successes(self, dice: Dice, needed: int) -> Fork[int]:
        """The chance of each number of dice showing `needed` or more."""
        count, good = dice.count, min(max(dice.sides - needed + 1, 0), dice.sides)
        self._budget.spend(count * count)
        bad = dice.sides - good
        ways = ((n, comb(count, n) * good**n * bad ** (count - n)) for n in range(count + 1))
        return _fork(dice, ways)

    def _by_listing(self, given_faces: Faces, dice: Dice, read: FaceReader[R]) -> Fork[R]:
        is_total = read is sum
        if is_total:
            self._spend_on_totals(dice)
            # `sum` needs only the total, so pass each total as if it were one face.
            totals = dice.totals()
            return _fork(
                dice, zip(_read_all(read, given_faces, zip(totals)), totals.values(), strict=True)
            )
        self._budget.spend(dice.multisets * (dice.count**2 + 1) // 4)
        rolls, ways = dice.rolls()
        results = _read_all(read, given_faces, rolls)
        if dice.count == 1:
            return Fork.of(Counter(results), dice.sides)
        return _fork(dice, zip(results, ways, strict=True))

    def _spend_on_totals(self, dice: Dice) -> None:
        if dice.count > 1:
            self._budget.spend(dice.count * dice.count * dice.sides // 4)


def _read_all(read: FaceReader[R], given_faces: Faces, rolls: Iterable[Faces]) -> Iterable[R]:
    return map(read, [given_faces + faces for faces in rolls] if given_faces else rolls)


def _fork(dice: Dice, results: Iterable[tuple[R, int]]) -> Fork[R]:
    merged: dict[R, int] = {}
    for result, ways in results:
        if ways:
            merged[result] = merged.get(result, 0) + ways
    return Fork(tuple(merged), tuple(merged.values()), dice.sides**dice.count)


def _by_edges(dice: Dice, given_total: int, read: Stepped[R]) -> Iterable[tuple[R, int]]:
    """The result and the ways of each range of totals between two of `read`'s edges."""
    lowest, highest = given_total + dice.count, given_total + dice.count * dice.sides
    up_to, so_far = _ways_up_to(dice), 0
    for total in sorted({highest, *[edge for edge in read.edges if lowest <= edge < highest]}):
        ways = up_to[total - lowest]
        yield read.of_total(total), ways - so_far
        so_far = ways


@lru_cache(maxsize=32)
def _ways_up_to(dice: Dice) -> list[int]:
    """For each total from the lowest, how many rolls come to no more."""
    return list(accumulate(dice.totals().values()))
