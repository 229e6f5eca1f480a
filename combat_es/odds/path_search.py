"""A depth-first search of the paths through a rule, which is run again for each path."""

from collections.abc import Callable
from typing import Any, TypeVar

from combat_es.kit.draft import Draft
from combat_es.model.data import Value
from combat_es.model.state import ORDERING, State
from combat_es.odds.distribution import UNTOUCHED, Distribution, FieldRef, Fork, RuleResults, Writes

T = TypeVar("T")

FIELD_NAMES = "field names"


class CutOff(Exception):
    """Abandons the current path. Its chance is reported as unresolved."""


class PathSearch:
    """The position of a search through one rule, and the state on the current path.

    `outside` gives a field's value before the rule, and `reads` holds those that were asked for.
    The current path has a chance of `ways / out_of`.
    """

    def __init__(self, outside: Callable[[FieldRef], Any]) -> None:
        self.reads: dict[FieldRef, Any] = {}
        self._outside = outside
        self._forks: list[Fork[Any]] = []
        self._taken: list[int] = []
        self._stages: dict[int, RuleResults[Any]] = {}
        self.restart()

    # The path

    def restart(self) -> None:
        """Reset the state and the chance, ready to run the rule from its start."""
        self.ways = self.out_of = 1
        self.known = self.reads.copy()
        self._written: dict[FieldRef, Any] = {}
        self._pending: list[Distribution] = []
        self._depth = 0

    def advance(self) -> bool:
        """Move to the next path, and return whether there is one."""
        forks, taken = self._forks, self._taken
        while forks and taken[-1] == len(forks[-1].branches) - 1:
            del forks[-1], taken[-1]
            self._stages.pop(len(forks), None)
        if forks:
            taken[-1] += 1
            self.restart()
        return bool(forks)

    def branch(self, make: Callable[..., Fork[T]], *arguments: object) -> T:
        """The branch that this path takes at its next fork.

        Only the first path to reach the fork calls `make(*arguments)` to build it.
        """
        if self._depth == len(self._forks):
            fork = make(*arguments)
            if not fork.branches:
                raise CutOff
            self._forks.append(fork)
            self._taken.append(0)
        branches, ways, out_of = self._forks[self._depth]
        index = self._taken[self._depth]
        self._depth += 1
        self.ways *= ways[index]
        self.out_of *= out_of
        chosen: T = branches[index]
        return chosen

    def next_stage(self) -> RuleResults[Any] | None:
        """The solved stage that an earlier path entered at this point, if one did."""
        return self._stages.get(self._depth)

    def enter(self, stage: RuleResults[T]) -> T:
        """Fork by the results of a solved stage, and apply the writes that go with this one."""
        depth = self._depth
        result, distribution = self.branch(lambda: stage)
        self._stages[depth] = stage
        if distribution.refs:
            self._overlay(distribution)
        return result

    # The state

    def get(self, ref: FieldRef) -> Any:
        """A field's value. If an earlier stage left it uncertain, the path forks here."""
        if ref in self.known:
            return self.known[ref]
        pending = self._pending
        for depth in reversed(range(len(pending))):
            if ref in pending[depth].refs:
                value, pending[depth] = self.branch(pending[depth].split, ref)
                if value is not UNTOUCHED:
                    self.known[ref] = self._written[ref] = value
                    return value
        if ref not in self.reads:
            self.reads[ref] = self._outside(ref)
        value = self.known[ref] = self.reads[ref]
        return value

    def put(self, ref: FieldRef, value: Any) -> None:
        if self.known.get(ref, UNTOUCHED) != value:
            self.known[ref] = self._written[ref] = value

    def _overlay(self, distribution: Distribution) -> None:
        """Apply a stage's possible writes to the state, without forking yet."""
        if distribution.only:
            layers, values = distribution.only
            for each in layers:
                self._overlay(each)
            self.known.update(values)
            self._written.update(values)
            return
        if covered := distribution.refs & self._written.keys():
            values = frozenset([(ref, self._written.pop(ref)) for ref in covered])
            self._pending.append(Distribution.of({((), values): 1}))
        for ref in distribution.refs & self.known.keys():
            del self.known[ref]
        self._pending.append(distribution)

    def writes(self) -> Writes:
        """What this path has written."""
        written = self._written
        if not self._pending:
            return (), frozenset(written.items())
        showing = [layer for layer in self._pending if not written.keys() >= layer.refs]
        return tuple(showing), frozenset(written.items())


class SearchDraft(Draft):
    """A draft that reads and writes the state of the current `PathSearch`."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.search = PathSearch(lambda ref: state.get(*ref))

    def get(self, who: str, field: str) -> Value | None:
        known, ref = self.search.known, (who, field)
        value: Value | None = known[ref] if ref in known else self.search.get(ref)
        return value

    def put(self, who: str, field: str, value: Value | None) -> None:
        if who not in self.state.fields and field not in (names := self.field_names(who)):
            self.search.put((FIELD_NAMES, who), (*names, field))
        self.is_reordered |= field in ORDERING
        self.search.put((who, field), value)

    def field_names(self, who: str) -> list[str]:
        """The fields that a fighter had before the line, or that a newcomer has been given.

        Fields gained during the line are left out, since checking each would fork the path.
        """
        return list(self.state.fields.get(who) or self.search.get((FIELD_NAMES, who)) or ())
