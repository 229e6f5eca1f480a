"""Going down every path through a rule, by running it once for each."""

from collections.abc import Callable
from typing import Any, TypeVar

from combat_es.kit.draft import Draft
from combat_es.model.data import Value
from combat_es.model.state import State
from combat_es.odds.distribution import UNTOUCHED, Fork, Outcome, Place, Spread

T = TypeVar("T")

FIELD_NAMES = "field names"


class CutOff(Exception):
    """Ends a path whose chance is left unresolved."""


class Walk:
    """The paths through one rule, depth first, and the state on the path that is being run.

    `outside` gives the state that the rule starts from, and `reads` is all that it has been asked.
    """

    def __init__(self, outside: Callable[[Place], Any]) -> None:
        self.reads: dict[Place, Any] = {}
        self._outside = outside
        self._forks: list[Fork[Any]] = []
        self._turns: list[int] = []
        self.restart()

    # The path

    def restart(self) -> None:
        self.ways = self.out_of = 1
        self.known = self.reads.copy()
        self._written: dict[Place, Any] = {}
        self._pending: list[Spread] = []
        self._depth = 0

    def advance(self) -> bool:
        """Go on to the next path, if there is one."""
        forks, turns = self._forks, self._turns
        while forks and turns[-1] == len(forks[-1].options) - 1:
            del forks[-1], turns[-1]
        if forks:
            turns[-1] += 1
            self.restart()
        return bool(forks)

    def take(self, make: Callable[..., Fork[T]], *arguments: object) -> T:
        """This path's way at a fork. Only the first path to reach the fork has to make it."""
        if self._depth == len(self._forks):
            fork = make(*arguments)
            if not fork.options:
                raise CutOff
            self._forks.append(fork)
            self._turns.append(0)
        options, ways, out_of = self._forks[self._depth]
        turn = self._turns[self._depth]
        self._depth += 1
        self.ways *= ways[turn]
        self.out_of *= out_of
        option: T = options[turn]
        return option

    def follow(self, fork: Fork[T]) -> T:
        return self.take(lambda: fork)

    # The state

    def get(self, place: Place) -> Any:
        """A field's value. If an earlier stage left it uncertain, the path forks here."""
        if place in self.known:
            return self.known[place]
        pending = self._pending
        for depth in reversed(range(len(pending))):
            if place in pending[depth].places:
                value, pending[depth] = self.take(pending[depth].split, place)
                if value is not UNTOUCHED:
                    self.known[place] = self._written[place] = value
                    return value
        if place not in self.reads:
            self.reads[place] = self._outside(place)
        value = self.known[place] = self.reads[place]
        return value

    def put(self, place: Place, value: Any) -> None:
        if self.known.get(place, UNTOUCHED) != value:
            self.known[place] = self._written[place] = value

    def lay(self, spread: Spread) -> None:
        """Lay what a stage may have done over the state."""
        if spread.only:
            spreads, values = spread.only
            for each in spreads:
                self.lay(each)
            self.known.update(values)
            self._written.update(values)
            return
        if covered := spread.places & self._written.keys():
            values = frozenset([(place, self._written.pop(place)) for place in covered])
            self._pending.append(Spread.of({((), values): 1}))
        for place in spread.places & self.known.keys():
            del self.known[place]
        self._pending.append(spread)

    def outcome(self) -> Outcome:
        """What this path has done."""
        written = self._written
        showing = [spread for spread in self._pending if not written.keys() >= spread.places]
        return tuple(showing), frozenset(written.items())


class WalkingDraft(Draft):
    """The state as the rules see it: that of whichever walk is under way."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.walk = Walk(lambda place: state.get(*place))

    def get(self, who: str, field: str) -> Value | None:
        value: Value | None = self.walk.known.get((who, field), UNTOUCHED)
        return self.walk.get((who, field)) if value is UNTOUCHED else value

    def put(self, who: str, field: str, value: Value | None) -> None:
        if who not in self.state.fields and field not in (names := self.field_names(who)):
            self.walk.put((FIELD_NAMES, who), (*names, field))
        self.walk.put((who, field), value)

    def field_names(self, who: str) -> list[str]:
        """Those that he began the line with, or a newcomer's. To read each would fork by each."""
        return list(self.state.fields.get(who) or self.walk.get((FIELD_NAMES, who)) or ())
