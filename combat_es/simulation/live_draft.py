"""A draft that is played on in place, and tells a trace what is read and written."""

from collections import defaultdict
from typing import Any

from combat_es.kit.draft import Draft
from combat_es.model.data import Value
from combat_es.model.state import FIGHT, ORDERING, State, is_fighter
from combat_es.simulation.traces import Trace

TURN_ORDER = "simulation:turn-order"


class LiveDraft(Draft):
    """The fields of a fight that is being played, over the `first` state that it was given.

    A field that has ever changed has one of the `slots`. All others are constants, which a trace
    need not check. So each new slot raises the `edition`, and makes all earlier traces useless.
    """

    def __init__(self, first: State) -> None:
        super().__init__(_LineStart(first, self))
        self.slots: list[Any] = []
        self.edition = 0
        self.trace: Trace | None = None
        self.line_start: list[Any] | None = None
        """The slots as they were when the line that is being played began."""
        self.line_trace: Trace | None = None
        """The trace, if any, in which that line began."""
        self.order_varies = False
        """Whether each run has a turn order of its own, so that no trace should hold one."""
        self._first = first
        self._constants: defaultdict[str, dict[str, Value]] = defaultdict(dict, first.fields)
        self._places: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._variable: set[str] = set()
        self._initial: list[Any] = []

    def get(self, who: str, field: str) -> Any:
        if field not in self._variable or (slot := self._places[who].get(field)) is None:
            return self._constants[who].get(field)
        trace = self.trace
        if trace and slot not in trace.known and slot not in trace.unsaved:
            trace.read(slot, self.slots[slot])
        return self.slots[slot]

    def put(self, who: str, field: str, value: Any) -> None:
        slot = self._places[who].get(field)
        if slot is None:
            if self._constants[who].get(field) == value:
                return
            slot = self._make_variable(who, field)
        self.slots[slot] = value
        if self.trace:
            self.trace.unsaved[slot] = value
        if field in ORDERING:
            self.put(FIGHT, TURN_ORDER, None)

    def before_line(self, who: str, field: str) -> Any:
        now, slot = self.get(who, field), self._places[who].get(field)
        if slot is None or self.line_start is None:
            return now
        was = self.line_start[slot] if slot < len(self.line_start) else self._initial[slot]
        # A tree sees only the present value, and a stage's cannot tell that the line changed it.
        if was != now or self.trace is not self.line_trace:
            self.close_trace()
        return was

    def close_trace(self) -> None:
        """Stop remembering the rest of what is running."""
        if self.trace:
            self.trace.closed, self.trace = True, None

    def field_names(self, who: str) -> list[str]:
        """The fields that he had at first. As in the odds, those gained since are left out."""
        return list(self._constants[who])

    def load(self, state: State) -> None:
        """Take the values of another state of the same fighters."""
        self.restore([])
        if state is self._first:
            return
        for who in self._first.fields | state.fields:
            old, new = self._constants[who], state.fields.get(who, {})
            for field in {field for field, _ in old.items() ^ new.items()}:
                self.put(who, field, new.get(field))

    def restore(self, saved: list[Any]) -> None:
        """Go back to a copy of `slots`. Any that were added since go back to how they began."""
        self.slots[:] = saved + self._initial[len(saved) :]

    def new_slot(self, initial: Any) -> int:
        self._initial.append(initial)
        self.slots.append(initial)
        return len(self.slots) - 1

    def _make_variable(self, who: str, field: str) -> int:
        # What changes for one fighter soon will for the rest, unless it is about a third.
        is_shared = is_fighter(who) and "#" not in field
        for owner in filter(is_fighter, self._first.fields) if is_shared else (who,):
            self._places[owner][field] = self.new_slot(self._constants[owner].get(field))
        self._variable.add(field)
        self.edition += 1
        return self._places[who][field]


class _LineStart(State):
    """`draft.state`, which to a rule is the state before its line, and the turn order's cache."""

    def __init__(self, first: State, draft: LiveDraft) -> None:
        self.fields, self._roll, self._draft = first.fields, first._roll_call(), draft

    def get(self, who: str, field: str) -> Value | None:
        value: Value | None = self._draft.before_line(who, field)
        return value

    @property
    def turn_order(self) -> tuple[str, ...] | None:
        if self._draft.order_varies:
            self._draft.close_trace()
        order: tuple[str, ...] | None = self._draft.get(FIGHT, TURN_ORDER)
        return order

    @turn_order.setter
    def turn_order(self, order: tuple[str, ...] | None) -> None:
        self._draft.put(FIGHT, TURN_ORDER, order)
