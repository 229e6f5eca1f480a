"""What a run starts from, and replaying the recorded steps that it has left."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from combat_es.engine.answer_policy import LIVE, REPLAY
from combat_es.engine.decide import decide, decide_waiting
from combat_es.engine.revision_plan import Planned
from combat_es.errors import Refused
from combat_es.kit.common import OutOfTurn
from combat_es.kit.draft import Draft
from combat_es.kit.fields import FieldOwner, MissingField
from combat_es.kit.system import System
from combat_es.kit.tactics import Order
from combat_es.language.statements import Declaration
from combat_es.model.lines import LATER, ActionLine, RemoveLine
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.simulation.dice import number_from
from combat_es.simulation.driver import Notes, notes_of, tactics_of
from combat_es.simulation.step_driver import StepDriver


class Scenario(Struct, frozen=True):
    """One case of a simulation.

    Attributes:
        changes: What the case is called.
        state: The fight after `steps`.
        notes: What tactics know of those steps, if none is `left`.
        left: The recorded steps still to replay, each time with other dice in their gaps.
        steps: The steps so far, which only those that are `left` may need.
        without: The ids of fighters to take off the table as soon as they are on it.
        idle: Those whose latest line was dropped. If one is due, he passes.
    """

    changes: tuple[str, ...]
    state: State
    notes: Notes
    left: Sequence[Planned] = ()
    steps: Sequence[Step] = ()
    without: frozenset[str] = frozenset()
    idle: frozenset[str] = frozenset()


def prepared(
    system: System,
    changes: Sequence[str],
    state: State,
    steps: Sequence[Step],
    left: Sequence[Planned] = (),
    without: Collection[str] = (),
) -> Scenario:
    """A scenario in which those of the steps `left` that need no new die are already played."""
    first = Scenario(tuple(changes), state, {}, left, steps, frozenset(without))
    replay = Replay(system, first, "")
    for done, planned in enumerate(left):
        state, steps, idle = replay.state.copy(), replay.steps[:], replay.idle
        replay.take(planned)
        if replay.dice_rolled:
            return replace(first, state=state, left=left[done:], steps=steps, idle=idle)
    return replace(first, state=replay.state, notes=notes_of(replay.steps), left=(), steps=())


def take_off(system: System, state: State, fighters: Collection[str]) -> None:
    """Remove from the state those of the fighters who are in it."""
    if present := [who for who in state.names if who in fighters]:
        line = RemoveLine(present[0], tuple(present[1:]))
        state.apply(decide(system, state, 0, Declaration(line, ""), REPLAY))


class Replay:
    """One run through a scenario's recorded steps.

    A step keeps its own dice, and any that it lacks are rolled. One that is illegal is left out.
    A fighter who is due but has no recorded line takes his turn by tactics.
    """

    def __init__(self, system: System, scenario: Scenario, seed: str) -> None:
        self.state, self.steps = scenario.state.copy(), list(scenario.steps)
        self.dice_rolled = 0
        self.idle = scenario.idle
        self._system, self._without, self._seed = system, scenario.without, seed
        self._number = 0
        self._policy = replace(LIVE, roller=self._roll, chooser=tactics_of(system).choose)
        take_off(system, self.state, self._without)

    def take(self, planned: Planned) -> None:
        self._number = planned.number
        if planned.dropped or planned.is_implied:
            line = planned.recorded and planned.recorded.line
            self.idle |= {line.who} if isinstance(line, ActionLine) and line.who else set()
            return
        try:
            given = planned.declaration(self._system, self.state, self.steps)
        except Refused:
            return
        given = replace(given, answers=tuple(a for a in given.answers if a.value != LATER))
        self._play_in_turn(given)
        if isinstance(given.line, ActionLine) and given.line.who:
            self.idle = frozenset()
        if self._without:
            take_off(self._system, self.state, self._without)

    def _play_in_turn(self, given: Declaration) -> None:
        waited_for: set[str] = set()
        while True:
            try:
                self._play(given)
            except OutOfTurn as refusal:
                if refusal.due in waited_for:
                    return
                waited_for.add(refusal.due)
                self._fill_turn(refusal)
            except MissingField:
                raise
            except Refused:
                return
            else:
                return

    def _fill_turn(self, refusal: OutOfTurn) -> None:
        if refusal.due in self.idle:
            self._attempt(Order(refusal.due, refusal.passing))
            return
        notes = notes_of(self.steps)
        driver = StepDriver(self._system, lambda: self.state, self._attempt, notes, self._roll)
        driver.take_turn(refusal.due)

    def _attempt(self, order: Order) -> bool:
        try:
            self._play(Declaration(order.line, ""))
        except MissingField:
            raise
        except Refused:
            return False
        return True

    def _play(self, given: Declaration) -> None:
        # As for a waiting step, a recorded choice that is no longer on offer is made anew.
        held = Step(self._number, given.line, "", 0, (), given.answers)
        step = decide_waiting(self._system, self.state, held, given, self._policy)
        if question := step.question:
            entry = self._system.book.field(question.key)
            lacking = FieldOwner(Draft(self.state), str(question.who))
            raise MissingField(lacking, question.key, entry.summary if entry else "a field")
        self.state.apply(step)
        self.steps.append(step)

    def _roll(self, which: str, sides: int) -> int:
        self.dice_rolled += 1
        return 1 + number_from(f"{self._seed}/{len(self.steps)}/{which}") % sides
