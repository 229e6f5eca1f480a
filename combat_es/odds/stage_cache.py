"""Solved stages, remembered by just the fields that they read."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Generic, TypeVar

from combat_es.odds.distribution import Place

T = TypeVar("T")


class _Node(Generic[T]):
    """Holds a solution, or else the field that the stage reads next and a node for each value."""

    __slots__ = ("by_value", "place", "solution")

    def __init__(self) -> None:
        self.place: Place | None = None
        self.by_value: dict[Hashable, _Node[T]] = {}
        self.solution: T | None = None


class Memory(Generic[T]):
    """A rule is pure, so the values that it has read decide which field it reads next.

    Recalling reads the same fields in the same order as solving did, so the caller forks alike.
    """

    def __init__(self) -> None:
        self._calls: dict[Hashable, _Node[T]] = {}

    def recall(self, call: Hashable, get: Callable[[Place], Any]) -> T | None:
        node = self._calls.get(call)
        while node and node.place:
            node = node.by_value.get(get(node.place))
        return node.solution if node else None

    def keep(self, call: Hashable, reads: Mapping[Place, Any], solution: T) -> None:
        node = self._calls.setdefault(call, _Node())
        for place, value in reads.items():
            assert node.place in (None, place), "a stage depends on something besides the table"
            node.place = place
            node = node.by_value.setdefault(value, _Node())
        node.solution = solution
