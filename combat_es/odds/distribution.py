"""What a part of an exchange may have done to the state, with exact integer weights.

A spread is never multiplied out. It is split by a field only when a rule reads that field, so ten
victims of one blast cost ten times one victim, and not one to the power of ten.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from math import gcd, lcm
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

Place = tuple[str, Any]
"""An owner, and one of its fields."""

Outcome = tuple[tuple["Spread", ...], frozenset[tuple[Place, Any]]]
"""Independent spreads, each laid over the one before, and over them all some certain values."""

UNTOUCHED: Any = object()
"""The value of a field that keeps whatever it had."""


class Fork(NamedTuple, Generic[T]):
    """Each option comes up in so many `ways`. What they lack of `out_of` has been cut off."""

    options: tuple[T, ...]
    ways: tuple[int, ...]
    out_of: int

    @classmethod
    def of(cls, ways: dict[K, int], out_of: int) -> "Fork[K]":
        common = gcd(out_of, *ways.values())
        shares = ways.values() if common == 1 else [each // common for each in ways.values()]
        return Fork(tuple(ways), tuple(shares), out_of // common)


class Tally(Generic[K]):
    """Adds up chances. It is several times quicker than `Fraction`, which reduces at every step."""

    def __init__(self) -> None:
        self._by_denominator: defaultdict[int, dict[K, int]] = defaultdict(dict)

    def add(self, what: K, ways: int, out_of: int) -> None:
        tally = self._by_denominator[out_of]
        tally[what] = tally.get(what, 0) + ways

    def fork(self) -> Fork[K]:
        out_of = lcm(*self._by_denominator)
        merged: dict[K, int] = {}
        for denominator, tally in self._by_denominator.items():
            scale = out_of // denominator
            for what, ways in tally.items():
                merged[what] = merged.get(what, 0) + ways * scale
        return Fork.of(merged, out_of)


class Spread:
    """One of several outcomes. Make it with `of`, so that equal spreads are one object."""

    __slots__ = ("__weakref__", "_chances", "_out_of", "_parts", "_splits", "only", "places")

    def __init__(self, parts: dict[Outcome, int]) -> None:
        self._parts = [(spreads, dict(values), ways) for (spreads, values), ways in parts.items()]
        self._out_of = sum(parts.values())
        self._splits: dict[Place, Endings[Any]] = {}
        self._chances: dict[Place, Fork[Any]] = {}
        self.only = next(iter(parts)) if len(parts) == 1 else None
        """Its one outcome, if it has no others."""
        self.places: set[Place] = set()
        for spreads, values, _ in self._parts:
            self.places.update(values, *[spread.places for spread in spreads])

    @classmethod
    def of(cls, parts: dict[Outcome, int]) -> "Spread":
        common = gcd(*parts.values())
        parts = {outcome: ways // common for outcome, ways in parts.items()}
        key = frozenset(parts.items())
        if (spread := _SPREADS.get(key)) is None:
            spread = _SPREADS[key] = cls(parts)
        return spread

    def split(self, place: Place) -> "Endings[Any]":
        """Each value of a field, with the spread of the other fields when it has that value."""
        if place not in self._splits:
            tally: Tally[tuple[Any, Outcome]] = Tally()
            for spreads, values, ways in self._parts:
                others = frozenset([item for item in values.items() if item[0] != place])
                if place in values:
                    tally.add((values[place], (spreads, others)), ways, self._out_of)
                    continue
                for value, rest, share, out_of in _split_topmost(spreads, place):
                    tally.add((value, (rest, others)), ways * share, self._out_of * out_of)
            self._splits[place] = endings(tally)
        return self._splits[place]

    def chances(self, place: Place) -> Fork[Any]:
        """Each value of a field. This is `split` for when nothing more will be asked."""
        if place not in self._chances:
            tally: Tally[Any] = Tally()
            # Many parts differ only in other fields.
            uncertain: defaultdict[tuple[Spread, ...], int] = defaultdict(int)
            for spreads, values, ways in self._parts:
                if place in values:
                    tally.add(values[place], ways, self._out_of)
                else:
                    uncertain[tuple([each for each in spreads if place in each.places])] += ways
            for spreads, ways in uncertain.items():
                _add_topmost(tally, spreads, place, ways, self._out_of)
            self._chances[place] = tally.fork()
        return self._chances[place]


_SPREADS: WeakValueDictionary[frozenset[tuple[Outcome, int]], Spread] = WeakValueDictionary()

Endings = Fork[tuple[T, Spread]]
"""Each result, with what may have been done on the way to it."""


def endings(tally: Tally[tuple[K, Outcome]]) -> Endings[K]:
    """Merge the paths that have the same result."""
    paths = tally.fork()
    by_result: defaultdict[K, dict[Outcome, int]] = defaultdict(dict)
    for (result, outcome), ways in zip(paths.options, paths.ways, strict=True):
        by_result[result][outcome] = ways
    merged = {
        (result, Spread.of(parts)): sum(parts.values()) for result, parts in by_result.items()
    }
    return Fork.of(merged, paths.out_of)


def _split_topmost(
    spreads: tuple[Spread, ...], place: Place
) -> Iterator[tuple[Any, tuple[Spread, ...], int, int]]:
    """Each value that the spreads leave in a field, with what remains of them, and its chance."""
    top = next((n for n in reversed(range(len(spreads))) if place in spreads[n].places), None)
    if top is None:
        yield UNTOUCHED, spreads, 1, 1
        return
    split, below = spreads[top].split(place), spreads[:top]
    for (value, rest), ways in zip(split.options, split.ways, strict=True):
        above = (rest, *spreads[top + 1 :]) if rest.places else spreads[top + 1 :]
        if value is not UNTOUCHED:
            yield value, below + above, ways, split.out_of
            continue
        for older, remaining, share, out_of in _split_topmost(below, place):
            yield older, remaining + above, ways * share, split.out_of * out_of


def _add_topmost(
    tally: Tally[Any], spreads: tuple[Spread, ...], place: Place, ways: int, out_of: int
) -> None:
    """Share a chance out among the values that the spreads leave in a field."""
    for spread in reversed(spreads):
        values, shares, total = spread.chances(place)
        reaching, ways, out_of = ways, 0, out_of * total
        for value, share in zip(values, shares, strict=True):
            if value is UNTOUCHED:
                ways = reaching * share
            else:
                tally.add(value, reaching * share, out_of)
        if not ways:
            return
    tally.add(UNTOUCHED, ways, out_of)
