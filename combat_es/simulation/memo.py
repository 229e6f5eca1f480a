"""Remembering the runs of turns and stages, so that most need not be run again."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from combat_es.simulation.live_draft import LiveDraft
from combat_es.simulation.traces import UNKNOWN, Node, Room, Trace, follow

NODES = 50_000
"""The most that are kept for one rule, which keeps memory flat. A node is about 150 bytes."""
CALL_COST = 8
"""The nodes that a call's own arguments are counted as."""

_NO_ROOM = Room(0)


class Call:
    """A rule with its arguments, and the tree of its runs so far."""

    __slots__ = ("room", "root", "run")

    def __init__(self, run: Callable[[], Hashable], room: Room) -> None:
        self.run, self.room, self.root = run, room, Node()


class Memo:
    """Runs calls, by their trees where it can. It changes no result, only the time taken."""

    def __init__(self, draft: LiveDraft, nodes: int = NODES) -> None:
        self._draft, self._nodes, self._edition = draft, nodes, draft.edition
        self._calls: dict[Hashable, Call] = {}
        self._rooms: dict[Hashable, Room] = {}

    def call(self, rule: Hashable, arguments: Hashable, run: Callable[[], Hashable]) -> Any:
        """The result of `run`, which must depend only on the draft, the dice and the two keys."""
        return self._make(self._find(rule, arguments, run))

    def call_afresh(self, run: Callable[[], Hashable]) -> Any:
        """The result of `run`, which is not remembered. Its caller's tree sees only that result."""
        return self._make(Call(run, _NO_ROOM))

    def is_swamped(self, rule: Hashable) -> bool:
        """Whether a rule's trees are full, and still miss most of its calls."""
        room = self._rooms.get(rule)
        return room is not None and room.nodes <= 0 and room.misses > room.hits

    def _make(self, call: Call) -> Any:
        draft = self._draft
        if (outer := draft.trace) is None:
            return self._result(call)
        outer.act(lambda: partial(self._result_within_tree, call))
        draft.trace = None
        try:
            outer.found(result := self._result(call))
        except Exception:
            outer.closed = True
            raise
        finally:
            draft.trace = None if outer.closed else outer
        outer.known.clear()
        return result

    def _find(self, rule: Hashable, arguments: Hashable, run: Callable[[], Hashable]) -> Call:
        if self._edition != self._draft.edition:
            self._edition, self._calls, self._rooms = self._draft.edition, {}, {}
        if (call := self._calls.get((rule, arguments))) is None:
            call = Call(run, self._rooms.setdefault(rule, Room(self._nodes)))
            if call.room.nodes > 0:
                call.room.nodes -= CALL_COST
                self._calls[rule, arguments] = call
        return call

    def _result(self, call: Call) -> Any:
        draft = self._draft
        if call.root.next:
            saved = draft.slots[:]
            if (result := follow(call.root, draft.slots)) is not UNKNOWN:
                call.room.hits += 1
                return result
            call.room.misses += 1
            draft.restore(saved)
        if call.room.nodes <= 0:
            return call.run()
        trace = draft.trace = Trace(call.root, call.room)
        try:
            trace.end(result := call.run())
        finally:
            draft.trace = None
        return result

    def _result_within_tree(self, call: Call) -> Any:
        """`UNKNOWN` sends the caller back to its own code, which meets any error afresh."""
        edition = self._draft.edition
        try:
            result = self._result(call)
        except Exception:
            return UNKNOWN
        return result if edition == self._draft.edition else UNKNOWN
