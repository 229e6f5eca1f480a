"""Deciding one step: run its line at the answering table, as far as the answers go."""

import random
from collections.abc import Container

from msgspec.structs import replace

from combat_es.engine.answer_policy import AnswerPolicy
from combat_es.engine.answer_queue import AnswerQueue
from combat_es.engine.errors import IllegalAnswer, Unanswered
from combat_es.engine.play import play
from combat_es.engine.recording_table import RecordingTable, Roller
from combat_es.engine.unused import with_warnings
from combat_es.errors import Refused
from combat_es.kit import validation
from combat_es.kit.draft import Draft
from combat_es.kit.fields import MissingField
from combat_es.kit.system import System
from combat_es.language.answers import keys_of
from combat_es.language.statements import Declaration
from combat_es.model.events import Question, Resolved
from combat_es.model.lines import LATER, ROLL_IT, ActionLine, Answer
from combat_es.model.state import State
from combat_es.model.step import Step, pinned


def decide(
    system: System, state: State, number: int, given: Declaration, policy: AnswerPolicy
) -> Step:
    """The step that follows from `state`, which is not changed.

    A die that cannot matter may or may not have been typed. If the first run leaves faces over or
    short, the step is run again on the other assumption.
    """
    step, needless_keys = _run(system, state, number, given, policy)
    if needless_keys and _unasked(step):
        step, _ = _run(system, state, number, given, replace(policy, needless="any"))
    elif step.question and step.question.key in needless_keys:
        step, _ = _run(system, state, number, given, replace(policy, needless="never"))
    if extra := _unasked(step):
        raise Refused(
            f'Nothing asks for "{extra[0].value[:60]}".',
            "Leave it out, or name its key to keep it as a spare answer.",
        )
    if (question := step.question) and question.kind != "field":
        _check_is_declared(system, step, question.key)
    return with_warnings(system, state, step)


def _check_is_declared(system: System, step: Step, key: str) -> None:
    """A key that its action does not list can be answered, but never typed on the line."""
    if isinstance(step.line, ActionLine) and key not in keys_of(system, step.line):
        mistake = f"{step.line.action} asks for {key}, which is not among its keys"
        validation.report(system, [mistake], fatal=False)


def _unasked(step: Step) -> list[Answer]:
    return [answer for answer in step.spare if answer.key is None]


def _run(
    system: System, state: State, number: int, given: Declaration, policy: AnswerPolicy
) -> tuple[Step, set[str]]:
    queue = AnswerQueue(given.answers)
    roller = policy.roller or _roller(state.options.get("seed") or policy.seed, number)
    table = RecordingTable(system, Draft(state), number, queue, policy, roller)
    question: Question | None = None
    partial: tuple[Answer, ...] = ()
    try:
        play(table, system, given.line)
    except Unanswered as unanswered:
        question, partial = unanswered.question, tuple(unanswered.partial)
    except MissingField as missing:
        if missing.who not in state.fields:
            raise Refused(missing.message, f"Give {missing.field}= on the `add` line.") from None
        if all(isinstance(event, Resolved) for event in table.happenings):
            raise
        question = Question("field", missing.who, missing.field)
    spare = partial + queue.left if question else tuple(filter(_worth_keeping, queue.left))
    happenings = tuple(table.happenings)
    step = Step(number, given.line, given.text, system.version, happenings, spare, question)
    return step, table.needless_keys


def again(step: Step, *more: Answer) -> Declaration:
    """A recorded step as a declaration, with any further answers."""
    return Declaration(step.line, step.text, (*step.answers, *more))


def decide_waiting(
    system: System, state: State, step: Step, given: Declaration, policy: AnswerPolicy
) -> Step:
    """Go on with a waiting step. An answer that it already held, and is illegal, is asked again."""
    held = set(step.answers)
    while True:
        try:
            return decide(system, state, step.number, given, policy)
        except IllegalAnswer as illegal:
            if illegal.answer not in held:
                raise
            kept = tuple(answer for answer in given.answers if answer is not illegal.answer)
            given = Declaration(given.line, given.text, kept)


def without_last_answer(step: Step, auto_dice: bool, auto: Container[str] = ()) -> Declaration:
    """A waiting step less the last answer that a person gave.

    Dice that the program rolled unasked stay as they fell, so going back is no way to reroll them.
    It rolls unasked for everyone with `auto_dice`, and always for the fighters in `auto`.
    """
    question = step.question
    partial = [
        a for a in step.spare if question and (a.key, a.scope) == (question.key, question.scope)
    ]
    rolls = [*filter(None, map(pinned, step.happenings)), *([partial] if partial else [])]
    places = [
        place
        for place, (first, *_) in enumerate(rolls)
        if first.source == "typed"
        or (first.source == "rolled" and not auto_dice and first.who not in auto)
    ]
    if not places and step.spare:
        return Declaration(step.line, step.text, step.answers[:-1])
    if not places:
        raise Refused("No answer has been given yet.", "`undo` takes back the whole line.")
    last = places[-1]
    kept = [answer for roll in rolls[:last] for answer in roll]
    kept += [answer for roll in rolls[last + 1 :] for answer in roll if answer.source == "rolled"]
    kept += [answer for answer in step.spare if answer.key != rolls[last][0].key]
    return Declaration(step.line, step.text, tuple(a for a in kept if a.source != "only"))


def _worth_keeping(answer: Answer) -> bool:
    if answer.key is None:
        return True
    return answer.value not in (ROLL_IT, LATER) and answer.source not in ("default", "shared")


def _roller(seed: object, number: int) -> Roller:
    def roll(which: str, sides: int) -> int:
        # Each die has its own seed, so it falls the same however often its step is run.
        source = random.Random(f"{seed}/{number}/{which}") if seed else random.SystemRandom()
        return source.randint(1, sides)

    return roll
