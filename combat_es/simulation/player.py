"""Finishing a fight by tactics, at a table that only plays."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from combat_es.kit.dice import Dice
from combat_es.kit.fighter import Clock, Fighter
from combat_es.kit.rule import Key
from combat_es.kit.system import System
from combat_es.kit.tactics import Order
from combat_es.model.state import State
from combat_es.simulation.driver import Driver, Notes
from combat_es.simulation.memo import NODES
from combat_es.simulation.playing_table import PlayingTable
from combat_es.spelling import folded

R = TypeVar("R", bound=Hashable)

NOTES = "notes"
"""The owner of the driver's notes. They are kept as fields, so that traces see who reads them."""

TARGET = Key("simulation:target", "a target picked at random")


class Ending(NamedTuple):
    """How a run ended: the winning side's folded name, if any, and the ids of those who are out."""

    winner: str | None
    round: int
    out: tuple[str, ...]


class Player(Driver):
    """Plays one cast of fighters, again and again. It gets quicker as its table's memo fills."""

    def __init__(self, system: System, first: State, nodes: int = NODES) -> None:
        super().__init__(system)
        self._table = PlayingTable(system, self.tactics, first, nodes)
        self._clock = Clock(self._table.draft)
        self._sides = {each.id: folded(each.side) for each in self._table.fighters}

    def finish(self, state: State, notes: Notes, seed: str, most_rounds: int) -> Ending:
        """Play on from a state until one side is left, or for `most_rounds` rounds."""
        table = self._table
        table.draft.load(state)
        table.dice.seed = seed
        for name, value in notes.items():
            self.note(name, value)
        start = self.tactics.start(table) if self._is_contested() else None
        # Whole turns are quickest to remember, unless they seldom recur, as when each run rolls
        # an order of initiative of its own.
        table.draft.order_varies |= bool(start)
        table.remembers_parts |= bool(start) or table.memo.is_swamped(self._advance)
        if start:
            self.attempt(start)
        round = last = self._clock.round or 1
        upcoming: int | None = round if self._is_contested() else None
        advance = (
            self._advance if table.remembers_parts else partial(table.memo.call, self._advance)
        )
        limit = round + most_rounds
        # A system whose rounds never end would otherwise play for ever.
        for _ in range(most_rounds * (len(self._sides) + 2)):
            if upcoming is None or upcoming >= limit:
                break
            last, upcoming = advance()
        return self._ending(last)

    def survey(self, look: Callable[[str], R], who: str) -> R:
        table = self._table
        return table.memo.call(look, who) if table.remembers_parts else look(who)

    def _advance(self) -> tuple[int, int | None]:
        """Play a turn. Returns its round, and the one then due unless the fight is over."""
        round = self._clock.round or 1
        if (who := self.due()) is None:
            self.end_round()
            upcoming = round + 1
        else:
            self.survey(self.take_turn, who)
            upcoming = self._clock.round or 1
            # Where a turn has to be begun by a line, that line is what moves the round on.
            round = round if self.tactics.has_turns(self._table) else upcoming
        return round, upcoming if self._is_contested() else None

    def _is_contested(self) -> bool:
        get, first = self._table.draft.get, None
        for who, side in self._sides.items():
            if side != first and not get(who, "out"):
                if first is not None:
                    return True
                first = side
        return False

    def _ending(self, round: int) -> Ending:
        get = self._table.draft.get
        out = tuple([who for who in self._sides if get(who, "out")])
        left = {side for who, side in self._sides.items() if not get(who, "out")}
        return Ending(left.pop() if len(left) == 1 else None, round, out)

    @property
    def table(self) -> PlayingTable:
        return self._table

    def attempt(self, order: Order) -> bool:
        return self._table.attempt(order)

    def pick(self, who: Fighter, count: int) -> int:
        return self._table.roll(who, TARGET, Dice(1, count), sum) - 1

    def recall(self, name: str) -> Any:
        return self._table.draft.get(NOTES, name)

    def note(self, name: str, value: Any) -> None:
        self._table.draft.put(NOTES, name, value)
