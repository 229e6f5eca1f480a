"""Probability distributions over what a rule writes to the state, with exact integer weights.

Independent distributions are layered, never multiplied out. One is split by a field only when a
rule reads that field, so the cost of a blast grows linearly with its victims.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from math import gcd, lcm
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

FieldRef = tuple[str, Any]
"""An owner, such as a fighter's id, and one of its fields."""

Writes = tuple[tuple["Distribution", ...], frozenset[tuple[FieldRef, Any]]]
"""What one path wrote: layers of independent distributions, and on top the certain values."""

UNTOUCHED: Any = object()
"""Stands for the value of a field that was not written."""


class Fork(NamedTuple, Generic[T]):
    """A chance event: `branches[i]` comes up `ways[i]` times in `out_of`.

    If the ways add up to less than `out_of`, the rest belongs to paths that were cut off.
    """

    branches: tuple[T, ...]
    ways: tuple[int, ...]
    out_of: int

    @classmethod
    def of(cls, ways: dict[K, int], out_of: int) -> "Fork[K]":
        common = gcd(out_of, *ways.values())
        shares = ways.values() if common == 1 else [each // common for each in ways.values()]
        return Fork(tuple(ways), tuple(shares), out_of // common)


class ChanceTotals(Generic[K]):
    """Adds up chances by key, several times faster than `Fraction`, which reduces every sum."""

    def __init__(self) -> None:
        self._by_denominator: defaultdict[int, dict[K, int]] = defaultdict(dict)

    def add(self, what: K, ways: int, out_of: int) -> None:
        tally = self._by_denominator[out_of]
        tally[what] = tally.get(what, 0) + ways

    def out_of(self, denominator: int) -> dict[K, int]:
        """The ways that have this denominator, for a caller with many to add."""
        return self._by_denominator[denominator]

    def fork(self) -> Fork[K]:
        if len(self._by_denominator) == 1:
            ((out_of, merged),) = self._by_denominator.items()
            return Fork.of(merged, out_of)
        out_of, merged = lcm(*self._by_denominator), {}
        for denominator, tally in self._by_denominator.items():
            scale = out_of // denominator
            for what, ways in tally.items():
                merged[what] = merged.get(what, 0) + ways * scale
        return Fork.of(merged, out_of)


class Distribution:
    """Alternative `Writes`, each with a weight. Build it with `of`, which shares equal ones."""

    __slots__ = ("__weakref__", "_chances", "_out_of", "_parts", "_splits", "only", "refs")

    def __init__(self, parts: dict[Writes, int]) -> None:
        self._parts = [(layers, dict(values), ways) for (layers, values), ways in parts.items()]
        self._out_of = sum(parts.values())
        self._splits: dict[FieldRef, RuleResults[Any]] = {}
        self._chances: dict[FieldRef, Fork[Any]] = {}
        self.only = next(iter(parts)) if len(parts) == 1 else None
        """The writes, if there is only one alternative."""
        layers = {layer for layers, _ in parts for layer in layers}
        self.refs: set[FieldRef] = {ref for _, values, _ in self._parts for ref in values}
        self.refs.update(*[layer.refs for layer in layers])

    @classmethod
    def of(cls, parts: dict[Writes, int]) -> "Distribution":
        if (common := gcd(*parts.values())) > 1:
            parts = {writes: ways // common for writes, ways in parts.items()}
        key = frozenset(parts.items())
        if (distribution := _INTERNED.get(key)) is None:
            distribution = _INTERNED[key] = cls(parts)
        return distribution

    def split(self, ref: FieldRef) -> "RuleResults[Any]":
        """Each value of a field, with the distribution of the other fields given that value."""
        if ref not in self._splits:
            tally: ChanceTotals[tuple[Any, Writes]] = ChanceTotals()
            for layers, values, ways in self._parts:
                others = frozenset([item for item in values.items() if item[0] != ref])
                if ref in values:
                    tally.add((values[ref], (layers, others)), ways, self._out_of)
                    continue
                for value, rest, share, out_of in _split_topmost(layers, ref):
                    tally.add((value, (rest, others)), ways * share, self._out_of * out_of)
            self._splits[ref] = endings(tally)
        return self._splits[ref]

    def chances(self, ref: FieldRef) -> Fork[Any]:
        """The chance of each value of a field. Cheaper than `split`: it ignores the others."""
        if ref not in self._chances:
            tally: ChanceTotals[Any] = ChanceTotals()
            # Many parts differ only in other fields.
            uncertain: defaultdict[tuple[Distribution, ...], int] = defaultdict(int)
            for layers, values, ways in self._parts:
                if ref in values:
                    tally.add(values[ref], ways, self._out_of)
                else:
                    uncertain[tuple([each for each in layers if ref in each.refs])] += ways
            for layers, ways in uncertain.items():
                _add_topmost(tally, layers, ref, ways, self._out_of)
            self._chances[ref] = tally.fork()
        return self._chances[ref]


_INTERNED: WeakValueDictionary[frozenset[tuple[Writes, int]], Distribution] = WeakValueDictionary()

RuleResults = Fork[tuple[T, Distribution]]
"""Each result of a rule, with its chance and the distribution of the writes that go with it."""


def endings(tally: ChanceTotals[tuple[K, Writes]]) -> RuleResults[K]:
    """Merge the paths that have the same result."""
    paths = tally.fork()
    by_result: defaultdict[K, dict[Writes, int]] = defaultdict(dict)
    for (result, writes), ways in zip(paths.branches, paths.ways, strict=True):
        by_result[result][writes] = ways
    merged = {
        (result, Distribution.of(parts)): sum(parts.values()) for result, parts in by_result.items()
    }
    return Fork.of(merged, paths.out_of)


def _split_topmost(
    layers: tuple[Distribution, ...], ref: FieldRef
) -> Iterator[tuple[Any, tuple[Distribution, ...], int, int]]:
    """Each value that the layers give a field, the layers given that value, and its chance."""
    top = next((n for n in reversed(range(len(layers))) if ref in layers[n].refs), None)
    if top is None:
        yield UNTOUCHED, layers, 1, 1
        return
    split, below = layers[top].split(ref), layers[:top]
    for (value, rest), ways in zip(split.branches, split.ways, strict=True):
        above = (rest, *layers[top + 1 :]) if rest.refs else layers[top + 1 :]
        if value is not UNTOUCHED:
            yield value, below + above, ways, split.out_of
            continue
        for older, remaining, share, out_of in _split_topmost(below, ref):
            yield older, remaining + above, ways * share, split.out_of * out_of


def _add_topmost(
    tally: ChanceTotals[Any],
    layers: tuple[Distribution, ...],
    ref: FieldRef,
    ways: int,
    out_of: int,
) -> None:
    """Add to `tally` each value that the layers give a field, scaled by `ways / out_of`."""
    for distribution in reversed(layers):
        values, shares, total = distribution.chances(ref)
        reaching, ways, out_of = ways, 0, out_of * total
        totals = tally.out_of(out_of)
        for value, share in zip(values, shares, strict=True):
            if value is UNTOUCHED:
                ways = reaching * share
            else:
                totals[value] = totals.get(value, 0) + reaching * share
        if not ways:
            return
    tally.add(UNTOUCHED, ways, out_of)
