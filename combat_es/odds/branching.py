"""The table that tries every reading of every roll, and so finds the exact odds."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from math import comb
from typing import Any, TypeVar

from combat_es.kit.dice import Dice, Faces, Reading
from combat_es.kit.table import Table, Target
from combat_es.odds.memory import Memory
from combat_es.odds.spread import Endings, Fork, Outcome, Tally, endings
from combat_es.odds.supposing import SupposingTable
from combat_es.odds.walk import CutOff, Walk
from combat_es.odds.work import RUN, TooMuchWork

R = TypeVar("R", bound=Hashable)

RAREST = 10**9
"""An endless chain is cut off once it is rarer than one in this many."""
LONGEST = 100
"""It is cut off after so many links in any case."""
LONGEST_FOLD = 60
"""Each item of a fold nests a few calls deeper, and Python's stack has its limit."""

_NOTHING_DONE: Outcome = ((), frozenset())


class BranchingTable(SupposingTable):
    def _explore(self, walk: Walk) -> Endings[None]:
        return endings(self._every_path(walk, self._play))

    def _every_path(self, walk: Walk, rule: Callable[[], R]) -> Tally[tuple[R, Outcome]]:
        tally: Tally[tuple[R, Outcome]] = Tally()
        outer, self.draft.walk = self.draft.walk, walk
        while True:
            try:
                result = rule()
            except CutOff:
                pass
            else:
                tally.add((result, walk.outcome()), walk.ways, walk.out_of)
            self._work.spend(RUN + len(walk.known))
            if not walk.advance():
                self.draft.walk = outer
                return tally

    # Rolls

    def _roll_rest(self, shown: Faces, dice: Dice, read: Reading[R], target: Target | None) -> R:
        reading: R = self.draft.walk.take(self._readings, shown, dice, read, target)
        return reading

    def _readings(
        self, shown: Faces, dice: Dice, read: Reading[R], target: Target | None
    ) -> Fork[R]:
        ways: dict[R, int] = {}
        for faces, weight in self._rolls(dice, read is sum, target):
            reading = read(shown + faces)
            ways[reading] = ways.get(reading, 0) + weight
        return Fork.of(ways, dice.sides**dice.count)

    def _rolls(self, dice: Dice, is_sum: bool, target: Target | None) -> list[tuple[Faces, int]]:
        """Rolls that between them stand for all. A large pool has too many to list."""
        count, sides = dice.count, dice.sides
        if count > 1 and is_sum:
            self._work.spend(count * count * sides // 4)
            return [((total,), ways) for total, ways in dice.totals().items()]
        self._work.spend(dice.multisets * count)
        return dice.rolls()

    def successes(self, who: Any, key: Any, dice: Dice, needed: Any) -> int:
        if key.name in self._given:
            return super().successes(who, key, dice, needed)
        self.rests_on.add(who.id)
        return self.draft.walk.take(self._binomial, dice, needed.total)

    def _binomial(self, dice: Dice, needed: int) -> Fork[int]:
        count, good = dice.count, min(max(dice.sides - needed + 1, 0), dice.sides)
        self._work.spend(count * count)
        bad = dice.sides - good
        ways = {n: comb(count, n) * good**n * bad ** (count - n) for n in range(count + 1)}
        return Fork.of({n: each for n, each in ways.items() if each}, dice.sides**count)

    # The shape of an exchange

    def run_stage(self, rule: Callable[..., R], arguments: tuple[Hashable, ...]) -> R:
        return self._solved(rule, arguments, retry=False)

    def until_decided(self, attempt: Callable[..., R | None], *arguments: Hashable) -> R:
        # Only an undecided attempt that changed something, as by spending a point, comes round.
        tries = self.endless()
        while True:
            rerolls = next(tries) - 1
            with self.scope(f"reroll {rerolls}" if rerolls else ""):
                if (result := self._solved(attempt, arguments, retry=True)) is not None:
                    return result

    def fold(
        self, rule: Callable[..., R], items: Sequence[Hashable], start: R, *arguments: Hashable
    ) -> R:
        if len(items) > LONGEST_FOLD:
            raise TooMuchWork
        result: R = self.run_stage(_fold_last, (rule, tuple(items), start, arguments))
        return result

    def endless(self) -> Iterator[int]:
        walk = self.draft.walk
        ways, out_of = walk.ways, walk.out_of
        for link in range(1, LONGEST + 1):
            if walk.ways * out_of * RAREST < walk.out_of * ways:
                break
            yield link
        raise CutOff

    def _solved(self, rule: Callable[..., R], arguments: tuple[Hashable, ...], retry: bool) -> R:
        """Go through a stage in one stride, forking only by its result."""
        walk = self.draft.walk
        scope = self.current_scope if self._has_pinned_answers else ""
        call = (rule, arguments, retry, scope, *self.draft.wielded.items())
        solution: Endings[R] | None = self._memory.recall(call, walk.get)
        if solution is None:
            inner = Walk(walk.get)
            paths = self._every_path(inner, lambda: rule(self, *arguments))
            solution = endings(_without_ties(paths) if retry else paths)
            self._memory.keep(call, inner.reads, solution)
        result, spread = walk.follow(solution)
        walk.lay(spread)
        return result

    @cached_property
    def _memory(self) -> Memory[Endings[Any]]:
        return Memory()

    @cached_property
    def _has_pinned_answers(self) -> bool:
        return any(each.scope is not None for given in self._given.values() for each in given)


def _fold_last(
    table: Table[Any, Any],
    rule: Callable[..., R],
    items: tuple[Hashable, ...],
    start: R,
    arguments: tuple[Hashable, ...],
) -> R:
    if not items:
        return start
    so_far = table.fold(rule, items[:-1], start, *arguments)
    return table.run_stage(rule, (so_far, items[-1], *arguments))


def _without_ties(paths: Tally[tuple[R, Outcome]]) -> Tally[tuple[R, Outcome]]:
    """A tie that changed nothing starts again, so its chance is shared out among the other ends."""
    fork = paths.fork()
    ways = dict(zip(fork.options, fork.ways, strict=True))
    ties = sum(ways.pop(end) for end in fork.options if end == (None, _NOTHING_DONE))
    decided: Tally[tuple[R, Outcome]] = Tally()
    for end, each in ways.items():
        decided.add(end, each, fork.out_of - ties)
    return decided
