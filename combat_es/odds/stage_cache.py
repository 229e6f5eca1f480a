"""A cache of solved stages, keyed by their arguments and the fields that they read."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Generic, TypeVar

from combat_es.odds.distribution import FieldRef

T = TypeVar("T")


class _Node(Generic[T]):
    """Holds a solution, or else the field that the stage reads next and a node for each value."""

    __slots__ = ("by_value", "ref", "solution")

    def __init__(self) -> None:
        self.ref: FieldRef | None = None
        self.by_value: dict[Hashable, _Node[T]] = {}
        self.solution: T | None = None


class StageCache(Generic[T]):
    """For each call, a decision tree from the values that the stage read to its solution.

    A rule is pure, so the values read so far decide which field it reads next. `find` reads the
    same fields in the same order as solving did, so the caller forks the same way on a hit.
    """

    def __init__(self) -> None:
        self._calls: dict[Hashable, _Node[T]] = {}

    def find(self, call: Hashable, get: Callable[[FieldRef], Any]) -> T | None:
        node = self._calls.get(call)
        while node and node.ref:
            node = node.by_value.get(get(node.ref))
        return node.solution if node else None

    def store(self, call: Hashable, reads: Mapping[FieldRef, Any], solution: T) -> None:
        node = self._calls.setdefault(call, _Node())
        for ref, value in reads.items():
            assert node.ref in (None, ref), "a stage depends on something besides the table"
            node.ref = ref
            node = node.by_value.setdefault(value, _Node())
        node.solution = solution
