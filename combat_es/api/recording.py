"""Turning lines, answers and amendments into stored events."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from combat_es import limits
from combat_es.api.stored_fight import StoredFight
from combat_es.api.tracing import traced
from combat_es.engine import expect
from combat_es.engine.answer_policy import ASKING, LIVE
from combat_es.engine.decide import again, decide, decide_waiting, without_last_answer
from combat_es.errors import Forbidden, NothingWaiting, Refused, StillWaiting
from combat_es.language import parser
from combat_es.language.answers import Nameable, replies
from combat_es.language.judgements import judgements
from combat_es.language.names import check_present
from combat_es.language.recruits import recruits
from combat_es.language.statements import Declaration
from combat_es.language.words import Pair, Words, split, storable
from combat_es.model.actor import REFEREE, Actor
from combat_es.model.data import Value
from combat_es.model.events import (
    FORMAT,
    Amended,
    Event,
    Interposed,
    Question,
    Reopened,
    RulebookAdopted,
)
from combat_es.model.lines import ActionLine, AddLine, RulingLine
from combat_es.model.revision import Revision, Stop
from combat_es.model.state import State
from combat_es.model.step import Step

if TYPE_CHECKING:
    from combat_es.api.auto_turns import AutoTurns


class Recorder:
    """Writes to one fight, inside a batch that its caller has opened.

    `known` is the state as the actor knows it. If it is given, names are looked up in that.
    """

    def __init__(
        self, fight: StoredFight, *, ask: bool, actor: Actor = REFEREE, known: State | None = None
    ) -> None:
        self._fight, self._known = fight, known
        self._system = fight.system
        self._fold = fight.stream.fold
        self._timeline = self._fold.timeline
        self._policy = ASKING if ask else LIVE
        self._permissions = None
        if not actor.is_referee:
            from combat_es.api.permissions import Permissions

            state = self._timeline.state
            self._permissions = Permissions(self._system.book, state, actor.own_fighters(state))
            self._policy = replace(self._policy, check_use=self._permissions.check_use)

    def record(self, line: str) -> list[Step]:
        return self.record_words(split(line))

    def record_words(self, typed: Words) -> list[Step]:
        """The steps that a line makes: none for a check, and any number for `auto`."""
        if typed.keyword == "auto" and (steps := self._auto(typed)):
            return steps
        return [step] if (step := self._record_one(typed)) else []

    def _auto(self, typed: Words) -> list[Step]:
        """The turns of an `auto` line, or none if the line means something else."""
        from combat_es.language.auto_line import has_other_meaning

        state, steps = self._known or self._state(), self._timeline.steps
        if has_other_meaning(self._system, state, steps, typed):
            return []
        if self._permissions:
            raise Forbidden("Only the referee may record `auto` lines.", "Ask the referee.")
        if waiting := self._waiting():
            raise self._still_waiting(waiting)
        return self.auto_turns(typed).play()

    def auto_turns(self, typed: Words) -> "AutoTurns":
        """An `auto` line, read but not yet played."""
        from combat_es.api.auto_turns import AutoTurns
        from combat_es.language.auto_line import auto_line

        line = auto_line(self._known or self._state(), self._timeline.steps, typed)
        return AutoTurns(self._fight, line, self.declare, self.answer)

    def _record_one(self, typed: Words) -> Step | None:
        if not typed.text:
            return None
        if self._permissions:
            self._permissions.check_words(typed)
        if typed.keyword == "expect":
            state = self._timeline.state
            expect.check(self._system, state, parser.expectation(self._system, state, typed))
            return None
        if typed.keyword == "fight":
            raise Refused("A `fight` line starts another fight.", "Use `new`, or `Log.start`.")
        given = self._read(typed)
        if self._permissions:
            self._permissions.check_declaration(given)
        if self._known:
            check_present(self._known, given.line)
        return self.declare(given)

    def _read(self, typed: Words) -> Declaration:
        number, steps = self._fold.next_number, self._timeline.steps
        state = self._known or self._state()
        try:
            return parser.declaration(self._system, state, steps, number, typed)
        except Refused:
            if self._permissions:
                self._permissions.check_unreadable(typed, state)
            # The line may be about someone who is only there once the waiting step is done.
            waiting = None if self._known else self._waiting()
            if waiting and isinstance(waiting.line, AddLine):
                afresh = split(typed.text)
                parser.declaration(self._system, self._timeline.state, steps, number, afresh)
                waits = self._still_waiting(waiting)
                waits.message += " Those whom it adds are not there until it is done."
                raise waits from None
            raise

    def add(
        self,
        fighters: Sequence[tuple[str, Mapping[str, Value]]],
        text: str,
        secret: Collection[str] = (),
    ) -> Step:
        added = recruits(self._fold.next_number, [(name, dict(each)) for name, each in fighters])
        added = tuple(replace(recruit, secret=recruit.name in secret) for recruit in added)
        return self.declare(Declaration(AddLine(added), storable(text)))

    def declare(self, given: Declaration) -> Step:
        number, state = self._fold.next_number, self._state()
        limits.at_most(limits.STEPS, number, "steps in one fight")
        waiting = self._waiting()
        # The referee's `hurt`, `condition` and the like go in ahead of it, as a `set` does.
        if (
            waiting
            and isinstance(line := given.line, ActionLine)
            and (line.who or not line.targets)
        ):
            raise self._still_waiting(waiting)
        step = traced(
            lambda state: decide(self._system, state, number, given, self._policy),
            state,
            given.line,
        )
        if self._permissions:
            step = self._permissions.with_spares_claimed(step, None)
        if not waiting:
            self._store(step.events(), [step])
            return self._timeline.steps[-1]
        self._interpose(step, waiting, state)
        return self._timeline.steps[-2]

    def _interpose(self, step: Step, waiting: Step, state: State) -> None:
        """Put a step before the waiting one, and decide that again with the answers it has."""
        if step.question:
            raise Refused(
                f"Step {waiting.number} is waiting, so this line cannot wait too.",
                f"Give its {step.question.key} on the line, or finish step {waiting.number} first.",
            )
        state.apply(step)
        # It stopped where it did because nobody had chosen, so no default may jump in now.
        was_choosing = waiting.question is not None and waiting.question.default is not None
        policy = replace(self._policy, take_defaults=False) if was_choosing else self._policy
        try:
            resumed = decide_waiting(self._system, state, waiting, again(waiting), policy)
        except Refused as refusal:
            raise Refused(
                f"That would make the waiting step {waiting.number} illegal: {refusal.message}",
                f"Finish that step first, or take it back with `{self._fight.take_back_command}`.",
                rule=refusal.rule,
            ) from None
        staged = (*step.events(staged=True), *resumed.events(staged=True))
        self._store((*staged, Interposed(step.number, waiting.number)), [step])

    def answer(self, reply: str) -> Step:
        waiting, question = self._require_waiting()
        typed = split(reply)
        judged = judgements(self._system, waiting.line, typed)
        if self._permissions:
            self._permissions.check_question(waiting)
            self._permissions.check_settings(typed, judged)
        if question.kind == "field":
            raise self._still_waiting(waiting)
        state = self._state()
        cast = Nameable.of(self._known) if self._known else Nameable.of(state, waiting.line)
        typed.pairs[:] = (pair for pair in typed.pairs if pair not in judged)
        more = replies(self._system, waiting.line, cast, typed)
        if not (more or judged):
            raise self._still_waiting(waiting)
        if self._permissions:
            self._permissions.check_question(waiting, more)
            self._permissions.check_answers(more)
        given = again(waiting, *more)
        return self._resume(waiting, self._judged(waiting, given, state, judged), state)

    def _judged(
        self, waiting: Step, given: Declaration, state: State, pairs: Sequence[Pair]
    ) -> Declaration:
        """The waiting line with the referee's judgements added, in its text too."""
        if not pairs:
            return given
        from combat_es.language.corrections import corrected
        from combat_es.language.writer import Writer

        given = corrected(self._system, state, waiting, given, pairs)
        lines = Writer(self._system.book, state).spell(replace(waiting, line=given.line))
        return replace(given, text="; ".join(lines))

    def back(self) -> Step:
        waiting, _ = self._require_waiting()
        state = self._state()
        auto = [who for who in state.names if state.get(who, "auto") is True]
        given = without_last_answer(waiting, state.options.get("dice") == "auto", auto)
        if self._permissions:
            self._permissions.check_taken_back(waiting, given.answers)
        return self._resume(waiting, given, state)

    def _resume(self, waiting: Step, given: Declaration, state: State) -> Step:
        step = traced(
            lambda state: decide_waiting(self._system, state, waiting, given, self._policy),
            state,
            given.line,
        )
        if self._permissions and waiting.question:
            step = self._permissions.with_spares_claimed(step, waiting.question.who)
        stored = len(waiting.happenings)
        goes_on = step.happenings[:stored] == waiting.happenings and step.line == waiting.line
        if goes_on and step.rules_version == waiting.rules_version:
            self._store(step.events_after(stored))
        else:
            self._store((*step.events(staged=True), Reopened(step.number)))
        return self._timeline.steps[-1]

    def amend(self, revision: Revision, reason: str) -> None:
        if stop := revision.stopped:
            raise Refused(
                f"Nothing was amended: the replay stops at step {stop.step}. {stop.reason}",
                _way_past(stop),
                code="replay-stops"
                if stop.partial or revision.changes.drop_illegal
                else "illegal-step",
            )
        if not revision.alters_record:
            seeded = revision.before.state.options.get("seed")
            hint = "With seed=, the program rolls the same face again." if seeded else ""
            raise Refused("That changes nothing, so nothing was amended.", hint)
        steps = revision.after.steps[revision.keep :]
        standing = {step.number: step for step in revision.before.steps[revision.keep :]}
        altered = [step for step in steps if step != standing.get(step.number)]
        order = tuple(step.number for step in steps)
        limits.at_most(limits.STEPS, max(order, default=0), "steps in one fight")
        amended = Amended(revision.keep, order, revision.changes.spelled, storable(reason))
        staged = [event for step in altered for event in step.events(staged=True)]
        self._store((*staged, amended), altered)

    def _store(self, events: Iterable[Event], steps: Sequence[Step] = ()) -> None:
        fight, book = self._fight, self._system.book
        if self._fold.book is not book and self._fold.book != book:
            fight.stream.append([RulebookAdopted(FORMAT, book)])
        # Holding the same object makes the next comparison instant.
        self._fold.book = book
        fight.stream.append(events)
        if any(isinstance(s.line, RulingLine) or getattr(s.line, "rulings", ()) for s in steps):
            fight.log.catalogue.catch_up()
            if not fight.listing.has_rulings:
                fight.log.enter(replace(fight.listing, has_rulings=True))

    def _waiting(self) -> Step | None:
        steps = self._timeline.steps
        return steps[-1] if steps and steps[-1].question else None

    def _require_waiting(self) -> tuple[Step, Question]:
        if (waiting := self._waiting()) and waiting.question:
            return waiting, waiting.question
        raise NothingWaiting

    def _state(self) -> State:
        """The state that a new step follows: the one from before any waiting step."""
        if waiting := self._waiting():
            state = self._timeline.state.copy()
            state.revert(waiting)
            return state
        return self._timeline.state

    def _still_waiting(self, waiting: Step) -> Refused:
        question = waiting.question
        assert question
        name = self._timeline.state.name(question.who)
        way = f"`set` {question.key} for {name}" if question.kind == "field" else "`answer` it"
        return StillWaiting(
            f"Step {waiting.number} is waiting for {name}'s {question.key}.",
            f"Either {way}, or take the step back with `{self._fight.take_back_command}`.",
        )


def _way_past(stop: Stop) -> str:
    if not stop.partial or not (question := stop.question):
        return "Change or drop that step."
    if question.kind == "field":
        return f"Give {question.key} in the step that adds that fighter, as STEP:{question.key}=..."
    # With `=`, the new value would replace those that the step already has.
    has_some = any(answer.key == question.key for answer in stop.partial.answers)
    return f"Supply it with {stop.step}:{question.key}{'+' * has_some}=..., or drop that step."
