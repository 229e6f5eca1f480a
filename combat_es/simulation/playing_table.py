"""The table that only plays: it rolls every die, chooses by tactics and records nothing."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache, partial
from typing import Any, TypeVar

from combat_es.engine.play import play
from combat_es.errors import Refused
from combat_es.kit.dice import Dice, FaceReader, Faces, Stepped
from combat_es.kit.fields import MissingField
from combat_es.kit.fighter import Fighter
from combat_es.kit.gathering import Gatherer
from combat_es.kit.rule import Key, Rule
from combat_es.kit.system import System
from combat_es.kit.table import Needs, Table, Target
from combat_es.kit.tactics import Order, Tactics
from combat_es.model.arithmetic import Sum
from combat_es.model.data import Value
from combat_es.model.lines import ActionLine
from combat_es.model.state import FIGHT, State
from combat_es.simulation.dice import Streams
from combat_es.simulation.live_draft import LiveDraft
from combat_es.simulation.memo import NODES, Memo

R = TypeVar("R", bound=Hashable)

ORDER = "simulation:order"
"""The fight's field that holds the `Order` being played."""
MOST_LISTED_FACES = 100
_NO_SCOPE = nullcontext()


class PlayingTable(Table[Fighter, Any]):
    """Plays line after line in one draft. `nodes` is the size of its `Memo`."""

    draft: LiveDraft

    def __init__(
        self, system: System, tactics: Tactics[Any], first: State, nodes: int = NODES
    ) -> None:
        super().__init__(system, LiveDraft(first))
        self.dice, self.memo = Streams(self.draft), Memo(self.draft, nodes)
        self.gatherer = _OrderGatherer(system.trait_index, system.fields, self.options)
        self._tactics = tactics
        self.remembers_parts = False
        """Whether each line is remembered by itself, as is each part that keeps time."""
        self._stages: dict[Hashable, Callable[..., Any]] = {}
        self._everyone = [self.fighter(who) for who in first.names]

    def attempt(self, order: Order) -> bool:
        """Play a line and return True, or if the rules refuse it, change nothing."""
        if self.remembers_parts and self.draft.trace:
            return self.memo.call_afresh(partial(self.attempt, order))
        self.draft.line_start = self.draft.slots[:]
        try:
            return self.memo.call(self._play, order) if self.remembers_parts else self._play(order)
        finally:
            self.draft.line_start = None

    def _play(self, order: Order) -> bool:
        draft, trace = self.draft, self.draft.trace
        unsaved, actions = (dict(trace.unsaved), trace.actions) if trace else ({}, 0)
        draft.line_trace = trace
        draft.put(FIGHT, ORDER, order)
        try:
            play(self, self.system, _line_of(order))
        except MissingField:
            raise
        except Refused:
            draft.restore(draft.line_start or [])
            if trace:
                # A tree cannot take back what it has already rolled or written.
                trace.unsaved, trace.closed = unsaved, trace.closed or trace.actions > actions
            return False
        finally:
            draft.wielded.clear()
        return True

    @property
    def fighters(self) -> list[Fighter]:
        get = self.draft.get
        return [each for each in self._everyone if not get(each.id, "removed")]

    @property
    def standing(self) -> list[Fighter]:
        get = self.draft.get
        return [each for each in self._everyone if not get(each.id, "out")]

    # Rolls

    def roll(
        self,
        who: Fighter | None,
        key: Key,
        dice: Dice,
        read: FaceReader[R],
        target: Target | None = None,
    ) -> R:
        stream = self.dice.of(who.id if who else None, key.name)
        faces = self.dice.faces(stream, dice.count, dice.sides)
        result = read(faces)
        if trace := self.draft.trace:
            is_kept = _is_listed(dice) or _can_be_kept(read)
            # Whatever the reading looks up, the tree branches only on what it returns.
            self.draft.trace = None
            trace.act(lambda: self._roller(stream, dice, read if is_kept else _in_order))
            trace.found(result if is_kept else _in_order(faces))
            self.draft.trace = trace
        return result

    def _roller(self, stream: int, dice: Dice, read: FaceReader[Any]) -> Callable[[], Hashable]:
        """A function that makes this roll again, after the rule that asked for it has returned."""
        face, faces, count, sides = self.dice.face, self.dice.faces, dice.count, dice.sides
        if not _is_listed(dice):
            return lambda: read(faces(stream, count, sides))
        if read is sum:
            return partial(face, stream, sides)
        results = (None, *[read((each,)) for each in range(1, sides + 1)])
        return lambda: results[face(stream, sides)]

    # Choices and results

    def choose(
        self,
        who: Fighter | None,
        key: Key,
        choices: Sequence[str],
        rule: Rule,
        default: str | None = None,
        needs: Needs | None = None,
    ) -> str:
        if len(choices) == 1:
            return choices[0]
        return self._tactics.choose(self, who, key.name, choices, default, needs)

    def is_answered(self, who: Fighter | None, key: Key) -> bool:
        return False

    def resolve(
        self,
        rule: Rule,
        outcome: str = "",
        who: Fighter | None = None,
        whom: Fighter | None = None,
        *sums: Sum,
        **details: Value,
    ) -> None:
        """Nothing is written down."""

    def scope(self, name: str) -> AbstractContextManager[None]:  # type: ignore[override]
        return _NO_SCOPE

    # Stages

    def keep_time(self, part: Callable[..., R], *arguments: Hashable) -> R:
        return self.run_stage(part, arguments) if self.remembers_parts else part(self, *arguments)

    def run_stage(self, rule: Callable[..., R], arguments: tuple[Hashable, ...]) -> R:
        if rule not in self._stages:
            self._stages[rule] = partial(self._run_wielding, rule)
        result: R = self.memo.call(self._stages[rule], (*self.draft.wielded.items(),), arguments)
        return result

    def _run_wielding(
        self,
        rule: Callable[..., R],
        wielded: tuple[tuple[str, str], ...],
        arguments: tuple[Hashable, ...],
    ) -> R:
        """Run a stage with its weapons, which a tree that leads to it has not set up."""
        outer, self.draft.wielded = self.draft.wielded, dict(wielded)
        try:
            return rule(self, *arguments)
        finally:
            self.draft.wielded = outer


class _OrderGatherer(Gatherer):
    """Takes the line from a field of the draft, so that only stages that read it depend on it."""

    @property
    def line(self) -> ActionLine:
        return _line_of(self._options.draft.get(FIGHT, ORDER))

    @line.setter
    def line(self, line: ActionLine) -> None:
        """The table has already put its order in that field."""


@lru_cache(maxsize=4096)
def _line_of(order: Order | None) -> ActionLine:
    return (order or Order(None, "")).line


def _is_listed(dice: Dice) -> bool:
    return dice.count == 1 and dice.sides <= MOST_LISTED_FACES


def _can_be_kept(read: FaceReader[Any]) -> bool:
    """Whether a reading is safe to call later. A closure's variables may have moved on by then."""
    return isinstance(read, Stepped) or getattr(read, "__closure__", None) is None


def _in_order(faces: Faces) -> Faces:
    return tuple(sorted(faces))
