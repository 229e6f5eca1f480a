"""Checking each imported step, so that no later command can trip over it."""

from contextlib import suppress

from msgspec.structs import replace

from combat_es.engine.answer_policy import REPLAY
from combat_es.engine.decide import again, decide
from combat_es.errors import Refused
from combat_es.kit.system import System
from combat_es.model.fold import AuditItem
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import FIGHT, OPTIONS, State
from combat_es.model.step import Step
from combat_es.transfer.value_checks import FIGHTER_ID, wrong_value


class BadStep(Exception):
    """A step that no fight could hold. The message says why."""

    def __init__(self, step: Step, fault: str) -> None:
        super().__init__(f"In step {step.number}, {fault}.")


class StepChecker:
    """Follows a fight's audit, undone steps and all. `system` is None if it is not installed."""

    def __init__(self, system: System | None) -> None:
        self._system, self._state = system, State()

    def follow(self, item: AuditItem, book: Rulebook) -> None:
        """Take the next item of the audit. Raises `BadStep` for a new step that is wrong."""
        for step in reversed(item.removed):
            self._state.revert(step)
        for step in item.added:
            if item.deed in ("undone", "redone"):
                self._state.apply(step)
                continue
            if fault := wrong_value(step, book, self._system):
                raise BadStep(step, fault)
            self._check_fighters(step)
            self._try_out(step)
            self._apply(step)

    def _check_fighters(self, step: Step) -> None:
        line = step.line
        added = {recruit.id for recruit in getattr(line, "recruits", ())}
        named = {getattr(line, "who", None), *getattr(line, "targets", ())}
        named |= {effect.who for effect in step.effects} - {FIGHT, OPTIONS}
        named |= {step.question.who} if step.question else set()
        for who in (named | added) - {None}:
            is_there = who in added or who in self._state.fields
            if not (is_there and FIGHTER_ID.fullmatch(str(who))):
                raise BadStep(step, "someone is named who is not in the fight")

    def _try_out(self, step: Step) -> None:
        """Run the rules on a step as `verify` will. They may disagree, but must not fail."""
        if not self._system:
            return
        policy = replace(REPLAY, take_defaults=not step.question)
        try:
            with suppress(Refused):
                decide(self._system, self._state, step.number, again(step), policy)
        except Exception as error:
            raise BadStep(step, f"the {self._system.name} rules fail on the line") from error

    def _apply(self, step: Step) -> None:
        """Apply the effects, whose old values `undo` would restore."""
        state = self._state
        for effect in step.effects:
            had = state.get(effect.who, effect.field)
            if effect.old != had:
                raise BadStep(
                    step, f"{effect.field[:60]} changes from a value that it did not have"
                )
            state.put(effect.who, effect.field, effect.new)
        changed = {effect.who for effect in step.effects} - {FIGHT, OPTIONS}
        if not all(state.get(who, "name") for who in changed):
            raise BadStep(step, "a fighter is left with no name")
