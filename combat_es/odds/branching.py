"""Exact odds, from trying every result of every roll."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from combat_es.kit.dice import Dice, FaceReader, Faces
from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Key
from combat_es.kit.system import System
from combat_es.kit.table import Caption, Table, Target
from combat_es.language.statements import Declaration
from combat_es.model.arithmetic import Sum
from combat_es.model.conditions import TERMS
from combat_es.model.data import Value
from combat_es.model.state import State
from combat_es.odds.base_table import BaseTable
from combat_es.odds.budget import RUN_COST, Budget, OverBudget
from combat_es.odds.distribution import ChanceTotals, FieldRef, Fork, RuleResults, Writes, endings
from combat_es.odds.path_search import CutOff, PathSearch
from combat_es.odds.roll_weights import RollWeights
from combat_es.odds.stage_cache import StageCache

R = TypeVar("R", bound=Hashable)

RAREST_CHAIN = 10**9
"""An endless chain is cut off once it is rarer than one in this many."""
LONGEST_CHAIN = 100
"""The most rolls in an endless chain, however likely it is to go on."""
LONGEST_FOLD = 60
"""The most items in a fold. Each one deepens the call stack."""
MOST_CONDITION_SETS = 12
"""The most sets of conditions that a fighter may bring to any item of a fold but the last."""

_REDUCED = (Sum, Caption)
_NO_WRITES: Writes = ((), frozenset())


class _LastRoll(Exception):
    """Raised by `last_roll` to end a stage with all of the roll's results at once."""

    def __init__(self, fork: Fork[Any]) -> None:
        self.fork = fork


class BranchingTable(BaseTable):
    """A table that runs a rule once for each path through its rolls, and caches stages."""

    def __init__(
        self, system: System, state: State, given: Declaration, budget: Budget, asked: str = ""
    ) -> None:
        super().__init__(system, state, given, budget, asked)
        self._stage_cache: StageCache[RuleResults[Any]] = StageCache()
        self._roll_weights = RollWeights(budget)
        self._conditions_met: defaultdict[str, set[Value | None]] = defaultdict(set)
        self._open_folds = 0
        """Folds nest from the last item inwards, so above 1, another item follows this one."""
        self._has_pinned_answers = any(answer.scope is not None for answer in given.answers)

    def _explore(self, search: PathSearch) -> RuleResults[None]:
        return endings(self._every_path(search, self._play))

    def _every_path(
        self, search: PathSearch, rule: Callable[[], R]
    ) -> ChanceTotals[tuple[R, Writes]]:
        """Run `rule` down every path, and add up the chance of each result and its writes."""
        tally: ChanceTotals[tuple[R, Writes]] = ChanceTotals()
        outer, self.draft.search = self.draft.search, search
        while True:
            try:
                result = rule()
            except CutOff:
                pass
            except _LastRoll as last:
                writes, (results, shares, out_of) = search.writes(), last.fork
                for result, share in zip(results, shares, strict=True):
                    tally.add((result, writes), search.ways * share, search.out_of * out_of)
            else:
                tally.add((result, search.writes()), search.ways, search.out_of)
            self._budget.spend(RUN_COST + len(search.known))
            if not search.advance():
                self.draft.search = outer
                return tally

    # Rolls

    def _roll_rest(self, given_faces: Faces, dice: Dice, read: FaceReader[R]) -> R:
        result: R = self.draft.search.branch(self._roll_weights.of, given_faces, dice, read)
        return result

    def last_roll(
        self,
        who: Fighter | None,
        key: Key,
        dice: Dice,
        read: FaceReader[R],
        target: Target | None = None,
    ) -> R:
        if key.name in self._given:
            return self.roll(who, key, dice, read, target)
        if who:
            self.rests_on.add(who.id)
        raise _LastRoll(self._roll_weights.of((), dice, read))

    def successes(self, who: Fighter, key: Key, dice: Dice, needed: Sum) -> int:
        if key.name in self._given:
            return super().successes(who, key, dice, needed)
        self.rests_on.add(who.id)
        return self.draft.search.branch(self._roll_weights.successes, dice, needed.total)

    # The shape of an exchange

    def run_stage(self, rule: Callable[..., R], arguments: tuple[Hashable, ...]) -> R:
        return self._solve_stage(rule, arguments, retry=False)

    def _run_attempt(self, attempt: Callable[..., R], arguments: tuple[Hashable, ...]) -> R:
        # Ties are solved here. The caller repeats only those that wrote, as by spending a point.
        return self._solve_stage(attempt, arguments, retry=True)

    def fold(
        self, rule: Callable[..., R], items: Sequence[Hashable], start: R, *arguments: Hashable
    ) -> R:
        if len(items) > LONGEST_FOLD:
            raise OverBudget
        if not items:
            return start
        self._open_folds += 1
        try:
            result: R = self.run_stage(_fold_last, (rule, tuple(items), start, arguments))
        finally:
            self._open_folds -= 1
        return result

    def endless(self) -> Iterator[int]:
        search = self.draft.search
        ways, out_of = search.ways, search.out_of
        for link in range(1, LONGEST_CHAIN + 1):
            if search.ways * out_of * RAREST_CHAIN < search.out_of * ways:
                break
            yield link
        raise CutOff

    def _solve_stage(
        self, rule: Callable[..., R], arguments: tuple[Hashable, ...], retry: bool
    ) -> R:
        """Solve a stage, or find it in the cache, and fork the caller by its result alone.

        With `retry`, a None result that wrote nothing counts as a tie that is rolled again.
        """
        search = self.draft.search
        result: R = search.enter(search.next_stage() or self._solution(rule, arguments, retry))
        return result

    def _solution(
        self, rule: Callable[..., R], arguments: tuple[Hashable, ...], retry: bool
    ) -> RuleResults[R]:
        get, wielded = self.draft.search.get, self.draft.wielded
        scope = self.current_scope if self._has_pinned_answers else ""
        call = (rule, _essence(arguments), retry, scope, *wielded.items())
        solution: RuleResults[R] | None
        if solution := self._stage_cache.find(call, get):
            return solution
        inner, first_alike = PathSearch(get), dict[Hashable, R]()

        def run() -> R:
            # A weapon that the stage takes up must not outlast it: a solution holds only fields.
            self.draft.wielded = wielded.copy()
            result = rule(self, *arguments)
            return first_alike.setdefault(_essence(result), result)

        paths = self._every_path(inner, run)
        self.draft.wielded = wielded
        solution = endings(_without_ties(paths) if retry else paths)
        self._stage_cache.store(call, inner.reads, solution)
        if self._open_folds > 1:
            self._count_conditions(inner.reads)
        return solution

    def _count_conditions(self, reads: Mapping[FieldRef, Any]) -> None:
        """Give up early if a fighter may have too many sets of conditions, with more to come.

        Paths that gave different conditions never merge, so the next item would meet their square.
        """
        for (who, field), value in reads.items():
            if field == TERMS:
                self._conditions_met[who].add(value)
                if len(self._conditions_met[who]) > MOST_CONDITION_SETS:
                    raise OverBudget


def _essence(value: Hashable) -> Hashable:
    """A cache key without what changes no result: the terms of a `Sum`, and a `Caption`."""
    if type(value) is tuple:
        return tuple([_essence(each) if type(each) in _REDUCED else each for each in value])
    return (Sum, value.total) if type(value) is Sum else None if type(value) is Caption else value


def _fold_last(
    table: Table[Any, Any],
    rule: Callable[..., R],
    items: tuple[Hashable, ...],
    start: R,
    arguments: tuple[Hashable, ...],
) -> R:
    """A fold as nested stages: fold all but the last item, then apply `rule` to that one."""
    so_far = table.fold(rule, items[:-1], start, *arguments)
    return table.run_stage(rule, (so_far, items[-1], *arguments))


def _without_ties(paths: ChanceTotals[tuple[R, Writes]]) -> ChanceTotals[tuple[R, Writes]]:
    """The paths without the ties that wrote nothing, whose chance the others share."""
    fork = paths.fork()
    ways = dict(zip(fork.branches, fork.ways, strict=True))
    ties = sum(ways.pop(end) for end in fork.branches if end == (None, _NO_WRITES))
    decided: ChanceTotals[tuple[R, Writes]] = ChanceTotals()
    for end, each in ways.items():
        decided.add(end, each, fork.out_of - ties)
    return decided
