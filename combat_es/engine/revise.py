"""Replaying a fight with changes. The dice stay as they fell, and none is invented."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from combat_es.engine.answer_policy import REPLAY
from combat_es.engine.decide import again, decide
from combat_es.engine.revision_plan import Planned, for_new_steps, plan
from combat_es.errors import Refused
from combat_es.kit.common import OutOfTurn
from combat_es.kit.system import System
from combat_es.language.statements import Declaration
from combat_es.language.writer import Writer
from combat_es.model.chronicle import Chronicle
from combat_es.model.events import Question
from combat_es.model.lines import ActionLine, AddLine, Answer, FightLine, SetLine
from combat_es.model.revision import (
    Changes,
    Drift,
    Overwritten,
    Revision,
    Stop,
    come_out_alike,
    first_difference,
    follow_ups,
)
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.model.subjects import subjects_of
from combat_es.progress import Progress


def revise(
    system: System,
    fight: Chronicle,
    changes: Changes,
    next_number: int,
    *,
    check_drift: bool = True,
    known: Chronicle | None = None,
) -> Revision:
    asked, changes = changes, for_new_steps(changes, next_number)
    planned = plan(fight, changes, next_number, known)
    keep = next((n for n, each in enumerate(planned) if each.is_changed), 0)
    while keep and planned[keep - 1].is_implied:
        keep -= 1
    replay = _Replay(system, fight, keep, next_number + len(changes.insert), changes)
    stopped = None
    for each in planned[keep:]:
        if each.is_implied:
            replay.old_passes.append(each)
            continue
        stop = None if each.dropped else replay.take(each, may_wait=each is planned[-1])
        if stop and changes.drop_illegal and not stop.partial and not each.is_changed:
            replay.illegal.append(stop)
        elif stopped := stop:
            break
    numbers = {each.number for each in planned} | {*replay.passes, stopped and stopped.step}
    for number in {number for number, _ in changes.supplied} - numbers:
        if not stopped or not asked.insert:
            fight.position(number)
    return Revision(
        changes=asked,
        before=fight,
        after=replace(fight, book=system.book, steps=replay.steps, state=replay.state),
        keep=keep,
        first_difference=first_difference(fight.steps[keep:], replay.steps[keep:], stopped),
        stopped=stopped,
        illegal=tuple(replay.illegal),
        passes=tuple(replay.passes),
        overwritten=tuple(replay.overwritten),
        unused=tuple(replay.unused),
        drift=tuple(drift(system, fight.steps, keep, replay.steps[keep:])) if check_drift else (),
        follow_ups=tuple(follow_ups(fight.steps[keep:], replay.steps[keep:])),
    )


def drift(
    system: System,
    steps: Sequence[Step],
    first: int = 0,
    replayed: Sequence[Step] = (),
    progress: Progress | None = None,
) -> Iterator[Drift]:
    """Decide each step again from its stored state, so that one drifted step hides no other.

    One that has just been `replayed` with the very same happenings needs no second look.
    """
    state = State(steps[:first])
    confirmed = {step.number: step.happenings for step in replayed}
    for done, step in enumerate(steps[first:], first):
        if progress:
            progress(done, len(steps))
        if confirmed.get(step.number) == step.happenings:
            state.apply(step)
            continue
        policy = replace(REPLAY, take_defaults=not step.question)
        try:
            today = decide(system, state, step.number, again(step), policy)
        except Refused as refusal:
            yield Drift(step, None, refusal.reason)
        else:
            if today.happenings != step.happenings and not come_out_alike(today, step):
                yield Drift(step, today)
        state.apply(step)


class _Replay:
    def __init__(
        self, system: System, fight: Chronicle, keep: int, next_number: int, changes: Changes
    ) -> None:
        self.system = system
        self.steps = list(fight.steps[:keep])
        self.state = State(self.steps)
        self.illegal: list[Stop] = []
        self.passes: list[int] = []
        self.old_passes: list[Planned] = []
        """Those of an earlier amendment. One is used again only if the same fighter must pass."""
        self.overwritten: list[Overwritten] = []
        self.unused: list[tuple[int, Answer]] = []
        self._recorded_names = {who: fight.state.name(who) for who in fight.state.fields}
        self._first_pass = next_number
        self._supplied = changes.supplied
        self._policy = replace(REPLAY, seed=changes.seed)

    def take(self, planned: Planned, may_wait: bool) -> Stop | None:
        """Add the step, after any passes that it needs; or add nothing, and say why."""
        try:
            given = planned.declaration(self.system, self.state, self.steps)
        except Refused as refusal:
            raise refusal.at(f"Step {planned.number}") if planned.number else refusal from None
        named = () if isinstance(given.line, AddLine | FightLine) else subjects_of(given.line)
        if absent := [who for who in named if who not in self.state.fields]:
            name = self._recorded_names.get(absent[0], "Someone whom it names")
            return Stop(planned.number, f"{name} has not been added to the fight.")
        length, passes = len(self.steps), len(self.passes)
        stop = self._decide_after_passes(planned, given, may_wait)
        while stop and len(self.steps) > length:
            self.state.revert(self.steps.pop())
        if stop:
            del self.passes[passes:]
        elif isinstance(given.line, ActionLine):
            self.old_passes.clear()
        return stop

    def _decide_after_passes(
        self, planned: Planned, given: Declaration, may_wait: bool
    ) -> Stop | None:
        was_waiting = bool(may_wait and planned.recorded and planned.recorded.question)
        policy = replace(self._policy, take_defaults=not was_waiting)
        passed: set[str] = set()
        while True:
            try:
                step = decide(self.system, self.state, planned.number, given, policy)
            except OutOfTurn as refusal:
                if refusal.due in passed:
                    return Stop(planned.number, refusal.reason)
                passed.add(refusal.due)
                if stop := self._pass(refusal):
                    return stop
            except Refused as refusal:
                return Stop(planned.number, refusal.reason)
            else:
                if step.question and not was_waiting:
                    return self._lacking(step, step.question)
                self._append(step, planned)
                return None

    def _pass(self, due: OutOfTurn) -> Stop | None:
        line = ActionLine(due.due, due.passing, implied=True)
        planned = next((p for p in self.old_passes if p.recorded and p.recorded.line == line), None)
        if planned:
            self.old_passes = self.old_passes[self.old_passes.index(planned) + 1 :]
        else:
            number = self._first_pass + len(self.passes)
            text = Writer(self.system.book, self.state).spell(Step(number, line, "", 0, ()))[0]
            replies = [reply for step, reply in self._supplied if step == number]
            planned = Planned(number, None, text, replies=replies)
        try:
            given = replace(planned.declaration(self.system, self.state, self.steps), line=line)
            step = decide(self.system, self.state, planned.number, given, self._policy)
        except Refused as refusal:
            return Stop(planned.number, refusal.reason)
        if step.question:
            return self._lacking(step, step.question)
        self.passes += [] if planned.recorded else [step.number]
        self._append(step, planned)
        return None

    def _lacking(self, step: Step, question: Question) -> Stop:
        state = self.state.copy()
        state.apply(step)
        whose = f"{state.name(question.who)}'s {question.key}"
        where = f" ({state.with_names(question.scope)})" if question.scope else ""
        never = {"roll": "nobody rolled", "choice": "nobody chose", "field": "was never given"}
        return Stop(step.number, f"It needs {whose}{where}, which {never[question.kind]}.", step)

    def _append(self, step: Step, planned: Planned) -> None:
        if recorded := planned.recorded:
            step = replace(step, at=recorded.at, by=recorded.by)
            if planned.corrections and not step.question:
                self.unused += [(step.number, a) for a in step.spare if a not in recorded.answers]
            if not planned.is_changed:
                self.overwritten += self._overwritten_by(recorded)
            if planned.corrections and (step.line, step.answers) != (
                recorded.line,
                recorded.answers,
            ):
                step = replace(
                    step, text="; ".join(Writer(self.system.book, self.state).spell(step))
                )
        self.state.apply(step)
        self.steps.append(step)

    def _overwritten_by(self, recorded: Step) -> Iterator[Overwritten]:
        if not isinstance(line := recorded.line, SetLine):
            return
        was = {(e.who, e.field): e.old for e in reversed(recorded.effects)}
        for who, edit in product(line.fighters, line.edits):
            before = was.get((who, edit.field), edit.value)
            if edit.operator == "=" and self.state.get(who, edit.field) != before:
                yield Overwritten(recorded.number, who, edit.field)
