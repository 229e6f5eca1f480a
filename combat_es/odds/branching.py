"""The table that tries every reading of every roll, and so finds the exact odds."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from combat_es.kit.dice import Dice, Faces, Reading
from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Key
from combat_es.kit.system import System
from combat_es.kit.table import Table, Target
from combat_es.language.statements import Declaration
from combat_es.model.arithmetic import Sum
from combat_es.model.state import State
from combat_es.odds.base_table import SupposingTable
from combat_es.odds.budget import RUN, TooMuchWork, Work
from combat_es.odds.distribution import Endings, Fork, Outcome, Tally, endings
from combat_es.odds.path_search import CutOff, Walk
from combat_es.odds.roll_weights import Readings
from combat_es.odds.stage_cache import Memory

R = TypeVar("R", bound=Hashable)

RAREST = 10**9
"""An endless chain is cut off once it is rarer than one in this many."""
LONGEST = 100
"""It is cut off after so many links in any case."""
LONGEST_FOLD = 60
"""Each item of a fold nests a few calls deeper, and Python's stack has its limit."""

_NOTHING_DONE: Outcome = ((), frozenset())


class _LastRoll(Exception):
    """Ends a stage with each of these readings as its result."""

    def __init__(self, fork: Fork[Any]) -> None:
        self.fork = fork


class BranchingTable(SupposingTable):
    def __init__(
        self, system: System, state: State, given: Declaration, work: Work, asked: str = ""
    ) -> None:
        super().__init__(system, state, given, work, asked)
        self._memory: Memory[Endings[Any]] = Memory()
        self._readings = Readings(work)
        self._has_pinned_answers = any(answer.scope is not None for answer in given.answers)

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
            except _LastRoll as last:
                outcome, (readings, shares, out_of) = walk.outcome(), last.fork
                for reading, share in zip(readings, shares, strict=True):
                    tally.add((reading, outcome), walk.ways * share, walk.out_of * out_of)
            else:
                tally.add((result, walk.outcome()), walk.ways, walk.out_of)
            self._work.spend(RUN + len(walk.known))
            if not walk.advance():
                self.draft.walk = outer
                return tally

    # Rolls

    def _roll_rest(self, shown: Faces, dice: Dice, read: Reading[R]) -> R:
        reading: R = self.draft.walk.take(self._readings.of, shown, dice, read)
        return reading

    def last_roll(
        self,
        who: Fighter | None,
        key: Key,
        dice: Dice,
        read: Reading[R],
        target: Target | None = None,
    ) -> R:
        if key.name in self._given:
            return self.roll(who, key, dice, read, target)
        if who:
            self.rests_on.add(who.id)
        raise _LastRoll(self._readings.of((), dice, read))

    def successes(self, who: Fighter, key: Key, dice: Dice, needed: Sum) -> int:
        if key.name in self._given:
            return super().successes(who, key, dice, needed)
        self.rests_on.add(who.id)
        return self.draft.walk.take(self._readings.successes, dice, needed.total)

    # The shape of an exchange

    def run_stage(self, rule: Callable[..., R], arguments: tuple[Hashable, ...]) -> R:
        return self._solved(rule, arguments, retry=False)

    def _run_attempt(self, attempt: Callable[..., R], arguments: tuple[Hashable, ...]) -> R:
        # Only an undecided attempt that changed something, as by spending a point, comes round.
        return self._solved(attempt, arguments, retry=True)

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
        call = (rule, _by_totals(arguments), retry, scope, *self.draft.wielded.items())
        solution: Endings[R] | None = self._memory.recall(call, walk.get)
        if solution is None:
            inner = Walk(walk.get)
            alike: dict[Hashable, R] = {}

            def run() -> R:
                result = rule(self, *arguments)
                return alike.setdefault(_by_totals(result), result)

            paths = self._every_path(inner, run)
            solution = endings(_without_ties(paths) if retry else paths)
            self._memory.keep(call, inner.reads, solution)
        result, spread = walk.follow(solution)
        walk.lay(spread)
        return result


def _by_totals(value: Hashable) -> Hashable:
    """A value with its sums added up. Their terms are only for explaining them."""
    if type(value) is tuple:
        return tuple([(Sum, each.total) if type(each) is Sum else each for each in value])
    return (Sum, value.total) if type(value) is Sum else value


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
