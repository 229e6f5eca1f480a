"""Remembering the runs of turns and stages, so that most need not be run again."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from combat_es.simulation.live_draft import LiveDraft
from combat_es.simulation.traces import UNKNOWN, Node, Room, Trace, follow

R = TypeVar("R", bound=Hashable)

NODES = 50_000
"""The most that are kept for one rule, which keeps memory flat. A node is about 150 bytes."""
CALL_COST = 8
"""The nodes that a call's own arguments are counted as."""


class Memo:
    """Runs calls, by their trees where it can. It changes no result, only the time taken."""

    def __init__(self, draft: LiveDraft, nodes: int = NODES) -> None:
        self._draft, self._nodes, self._edition = draft, nodes, draft.edition
        self._calls: dict[Hashable, Callable[[], Any]] = {}
        self._rooms: dict[Hashable, Room] = {}

    def call(self, rule: Callable[..., R], *arguments: Hashable) -> R:
        """The result of a rule, which must depend only on its arguments, the draft and the dice."""
        draft = self._draft
        if self._edition != draft.edition:
            self._edition, self._calls, self._rooms = draft.edition, {}, {}
        if (call := self._calls.get((rule, arguments))) is None:
            room = self._rooms.setdefault(rule, Room(self._nodes))
            call = partial(self._result, partial(rule, *arguments), Node(), room)
            if room.nodes > 0:
                room.nodes -= CALL_COST
                self._calls[rule, arguments] = call
        result: R = self.call_afresh(call) if draft.trace else call()
        return result

    def call_afresh(self, run: Callable[[], R]) -> R:
        """The result of `run`, which is not remembered. Its caller's tree sees only that result."""
        draft = self._draft
        if (outer := draft.trace) is None:
            return run()
        outer.act(lambda: run)
        draft.trace = None
        try:
            outer.found(result := run())
        except Exception:
            outer.closed = True
            raise
        finally:
            draft.trace = None if outer.closed else outer
        outer.known.clear()
        return result

    def is_swamped(self, rule: Hashable) -> bool:
        """Whether a rule's trees are full, and still miss most of its calls."""
        room = self._rooms.get(rule)
        return room is not None and room.nodes <= 0 and room.misses > room.hits

    def _result(self, run: Callable[[], Hashable], root: Node, room: Room) -> Any:
        """Follow a call's tree if it goes far enough, and otherwise run it and add to the tree."""
        draft = self._draft
        if root.next:
            saved, edition = draft.slots[:], draft.edition
            try:
                result = follow(root, draft.slots)
            except Exception:
                # The rule's own code meets the error afresh, and may handle it.
                result = UNKNOWN
            if result is not UNKNOWN and edition == draft.edition:
                room.hits += 1
                return result
            room.misses += 1
            draft.restore(saved)
        if room.nodes <= 0:
            return run()
        trace = draft.trace = Trace(root, room)
        try:
            trace.end(result := run())
        finally:
            draft.trace = None
        return result
