"""The `auto` line: turns taken by tactics, and stored as the ordinary lines."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random, SystemRandom

from msgspec.structs import replace

from combat_es.api.stored_fight import StoredFight
from combat_es.errors import Refused, listed
from combat_es.kit.clock import is_over
from combat_es.kit.fields import MissingField
from combat_es.kit.tactics import Order
from combat_es.language.auto_line import AutoLine
from combat_es.language.statements import Declaration
from combat_es.language.writer import Writer
from combat_es.model.lines import ActionLine
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.simulation.checks import check_has_rules
from combat_es.simulation.driver import ACTED, notes_of
from combat_es.simulation.step_driver import StepDriver
from combat_es.spelling import quote


class _Waits(Exception):
    """Ends the turns, because a step needs a die or a choice from a person."""


class AutoTurns:
    """Plays one `auto` line. `declare` stores a line, and `answer` a reply to the waiting step."""

    def __init__(
        self,
        fight: StoredFight,
        line: AutoLine,
        declare: Callable[[Declaration], Step],
        answer: Callable[[str], Step],
    ) -> None:
        self._fight, self._line, self._declare, self._answer = fight, line, declare, answer
        notes = notes_of(fight.peek().steps)
        self._driver = StepDriver(fight.system, self._state, self._attempt, notes, self._roll)
        self._steps: list[Step] = []

    def play(self) -> list[Step]:
        """The steps that were stored. The last one may be waiting."""
        driver = self._driver
        check_has_rules(driver)
        if driver.tactics.start(driver.table):
            raise Refused("The fight has not started.", "Type `start` first.")
        named = [who for who in self._line.fighters if not self._state().get(who, "out")]
        if self._line.fighters and not named:
            raise Refused("All whom it names are out of the fight.")
        if is_over(driver.table):
            raise Refused("No two sides are left standing, so there is nobody to fight.")
        with suppress(_Waits):
            self._take_turns(named) if named else self._take_next_turn()
        if not self._steps:
            raise Refused("Their tactics find nothing to do.", "Type `next`, or record an action.")
        return self._steps

    def _take_next_turn(self) -> None:
        """Where there is no line for passing, one with nothing to do gives way to the next."""
        driver = self._driver
        for _ in range(len(self._state().names) + 2):
            who, stored = driver.due(), len(self._steps)
            driver.take_turn(who) if who else driver.end_round()
            if who and len(self._steps) > stored:
                return

    def _take_turns(self, named: list[str]) -> None:
        """One turn each. Where turns have an order, it stops when anyone else is due."""
        driver, state = self._driver, self._state()
        if not driver.tactics.has_turns(driver.table):
            for who in self._still_to_go(named, driver.recall(ACTED)) or named:
                if not self._state().get(who, "out"):
                    driver.take_turn(who)
            return
        if (due := driver.due()) not in named:
            raise Refused(
                f"{state.name(due)} is due, not {listed(map(state.name, named))}.",
                f"Record what {state.name(due)} does, or `next`.",
            )
        while (due := driver.due()) in named:
            named.remove(due)
            driver.take_turn(due)

    def is_unfinished(self, since: int) -> bool:
        """Whether the line, whose first step was number `since`, has more to play."""
        driver, steps = self._driver, self._fight.peek().steps
        lines = (step.line for step in steps if step.number >= since)
        acted = [line.who for line in lines if isinstance(line, ActionLine) and line.who]
        left = self._still_to_go(self._line.fighters or acted[-1:], acted)
        if driver.tactics.has_turns(driver.table):
            return driver.due() in left and not is_over(driver.table)
        # As when it began, it passes over those who had gone this round, unless all had.
        gone = notes_of(step for step in steps if step.number < since)[ACTED]
        if any(who not in gone for who in (*acted, *left)):
            left = [who for who in left if who not in gone or who in acted]
        return bool(left) and not is_over(driver.table)

    def _still_to_go(self, named: Sequence[str], acted: Sequence[str]) -> list[str]:
        """Those of the named who have not acted, after any whose turn is still under way."""
        table, acts_again = self._driver.table, self._driver.tactics.acts_again
        under_way = [who for who in acted[-1:] if acts_again(table, table.fighter(who))]
        left = [*(who for who in under_way if who in named), *(w for w in named if w not in acted)]
        return [who for who in left if not self._state().get(who, "out")]

    def _attempt(self, order: Order) -> bool:
        system, state, auto = self._fight.system, self._state(), self._line
        line = replace(order.line, reason=auto.reason, secret=auto.secret, quiet=auto.quiet)
        text = Writer(system.book, state).spell(Step(0, line, "", 0, ()))[0]
        try:
            step = self._declare(Declaration(line, text))
        except Refused as refusal:
            if isinstance(refusal, MissingField) or refusal.grounds is None:
                raise
            return False
        self._steps.append(self._with_choices(step, order.who))
        if self._steps[-1].question:
            raise _Waits
        return True

    def _with_choices(self, step: Step, actor: str | None) -> Step:
        """Make by tactics the choices of the actor, and of any other whom the line names."""
        driver, handed_over = self._driver, {actor, *self._line.fighters}
        while (asked := step.question) and asked.choices and asked.who and asked.who in handed_over:
            table = driver.table
            choice = driver.tactics.choose(
                table,
                table.fighter(asked.who),
                asked.key,
                asked.choices,
                asked.default,
                asked.needs.get,
            )
            step = self._answer(f"{asked.key}={quote(self._state().name(choice))}")
        return step

    def _state(self) -> State:
        return self._fight.stream.fold.timeline.state

    def _roll(self, which: str, sides: int) -> int:
        seed, number = self._state().options.get("seed"), self._fight.next_number
        return (Random(f"{seed}/{number}/{which}") if seed else SystemRandom()).randint(1, sides)
