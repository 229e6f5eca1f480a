"""Traces: what one run of a rule read, rolled and wrote, kept as paths in a decision tree.

A rule is a pure function of the fields that it reads and of its rolls. So a later run that meets
the same values would write the same, and can follow the tree instead of running the rule.
"""

from collections.abc import Callable, Hashable
from typing import Any

UNKNOWN: Any = object()
"""The result of following a tree to where no run has been yet."""

NO_SLOT = -1


class Node:
    """One point in a tree. It reads a `slot`, or else makes its `writes` and calls its `action`.

    What that gives leads to `next` if it equals `value`, and otherwise to one of the `others`.
    A node with neither slot nor action ends a path, and its `value` is the rule's result.
    """

    __slots__ = ("action", "next", "others", "slot", "value", "writes")

    def __init__(self, slot: int = NO_SLOT) -> None:
        self.slot = slot
        self.writes: tuple[tuple[int, Any], ...] = ()
        self.action: Callable[[], Hashable] | None = None
        self.value: Any = UNKNOWN
        self.next: Node | None = None
        self.others: dict[Hashable, Node] | None = None


def follow(root: Node, values: list[Any]) -> Any:
    """Follow a tree, changing `values`, and return the rule's result or `UNKNOWN`."""
    node = root.next
    while node is not None:
        if node.slot >= 0:
            found = values[node.slot]
        else:
            for slot, value in node.writes:
                values[slot] = value
            if node.action is None:
                return node.value
            found = node.action()
        if found == node.value:
            node = node.next
        elif node.others:
            node = node.others.get(found)
        else:
            break
    return UNKNOWN


class Room:
    """How many more nodes the trees of one rule may have, and how well they have served."""

    def __init__(self, nodes: int) -> None:
        self.nodes, self.hits, self.misses = nodes, 0, 0


class Trace:
    """Adds the path of a running rule to its tree. Once `closed` it adds nothing more."""

    def __init__(self, root: Node, room: Room) -> None:
        self._last: Node = root
        self._found: Hashable = None
        self._room = room
        self.closed = False
        self.known: set[int] = set()
        """The slots whose values the path so far has settled."""
        self.unsaved: dict[int, Any] = {}
        """The writes since the last action."""
        self.actions = 0

    def read(self, slot: int, value: Hashable) -> None:
        self.known.add(slot)
        self._step(slot)
        self._found = value

    def act(self, make_action: Callable[[], Callable[[], Hashable]]) -> None:
        """Add a roll or a call. Tell `found` what it gave."""
        self.actions += 1
        if node := self._step(NO_SLOT):
            node.writes, node.action = tuple(self.unsaved.items()), make_action()
        self.known.update(self.unsaved)
        self.unsaved = {}

    def found(self, value: Hashable) -> None:
        self._found = value

    def end(self, result: Hashable) -> None:
        if node := self._step(NO_SLOT):
            node.writes, node.value = tuple(self.unsaved.items()), result

    def _step(self, slot: int) -> Node | None:
        """Move on to the next node, and return it if it is new."""
        if self.closed:
            return None
        last, found = self._last, self._found
        is_first = last.next is None or found == last.value
        node = last.next if is_first else last.others.get(found) if last.others else None
        if node is not None:
            self._last, self.closed = node, node.slot != slot
            return None
        if self._room.nodes <= 0:
            self.closed = True
            return None
        self._room.nodes -= 1
        self._last = node = Node(slot)
        if is_first:
            last.value, last.next = found, node
        elif last.others:
            last.others[found] = node
        else:
            last.others = {found: node}
        return node
