"""Taking turns by tactics as ordinary steps, for `auto` and for the gaps in a replay."""

from collections.abc import Callable
from typing import Any

from combat_es.engine.answer_policy import REPLAY
from combat_es.engine.answer_queue import AnswerQueue
from combat_es.engine.recording_table import RecordingTable, Roller
from combat_es.kit.draft import Draft
from combat_es.kit.fighter import Fighter
from combat_es.kit.system import System
from combat_es.kit.tactics import Order
from combat_es.model.state import State
from combat_es.simulation.driver import Driver, Notes


class StepDriver(Driver):
    """`play` makes a step of an order if the rules allow it, and `state` gives the fight now."""

    def __init__(
        self,
        system: System,
        state: Callable[[], State],
        play: Callable[[Order], bool],
        notes: Notes,
        roller: Roller,
    ) -> None:
        super().__init__(system)
        self._state, self._play, self._notes, self._roller = state, play, notes, roller
        self._picks = 0
        self._table: RecordingTable | None = None

    @property
    def table(self) -> RecordingTable:
        if self._table is None:
            draft, queue = Draft(self._state()), AnswerQueue(())
            self._table = RecordingTable(self.system, draft, 0, queue, REPLAY, self._roller)
        return self._table

    def attempt(self, order: Order) -> bool:
        if was_played := self._play(order):
            self._table = None
        return was_played

    def pick(self, who: Fighter, count: int) -> int:
        self._picks += 1
        return self._roller(f"{who.id}/target/{self._picks}", count) - 1

    def recall(self, name: str) -> Any:
        return self._notes.get(name)

    def note(self, name: str, value: Any) -> None:
        self._notes[name] = value
