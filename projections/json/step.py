"""One step, with fighters by name. Every command that reports a step uses this shape."""

from collections.abc import Sequence
from typing import TypedDict

from combat_es.model.arithmetic import Check, Sum
from combat_es.model.data import Value
from combat_es.model.events import Chosen, Question, Resolved, Rolled
from combat_es.model.state import State
from projections.views.changes import Change
from projections.views.step import StepView
from projections.wording import arithmetic, phrases, questions
from projections.wording.changes import cautions
from projections.wording.step import heading


class TermData(TypedDict):
    label: str
    value: int
    rule: str
    owner: str | None
    note: str


class SumData(TypedDict):
    label: str
    total: int
    terms: list[TermData]


class CheckData(TypedDict):
    who: str | None
    key: str
    rolls: Sequence[int]
    passed: Sequence[bool]
    over: bool
    automatic: str | None
    needed: SumData | None


class RollData(TypedDict):
    who: str | None
    key: str
    scope: str
    sides: int
    faces: Sequence[int]
    source: str


class ChoiceData(TypedDict):
    who: str | None
    key: str
    scope: str
    choice: str
    source: str


class ResolutionData(TypedDict):
    rule: str
    outcome: str
    text: str
    who: str | None
    whom: str | None
    details: dict[str, Value]
    checks: list[CheckData]
    sums: list[SumData]


class ChangeData(TypedDict):
    who: str
    field: str
    old: Value | None
    new: Value | None


class SpareData(TypedDict):
    who: str | None
    key: str | None
    value: str


class QuestionData(TypedDict):
    who: str
    key: str
    kind: str
    scope: str
    dice: str | None
    needed: SumData | None
    choices: list[str]
    default: str | None
    needs: dict[str, SumData]
    failed: CheckData | None


class StepData(TypedDict):
    step: int
    line: str
    heading: str
    at: str | None
    by: str
    rolls: list[RollData]
    choices: list[ChoiceData]
    resolutions: list[ResolutionData]
    changes: list[ChangeData]
    spare: list[SpareData]
    waiting: QuestionData | None
    warnings: list[str]


def data(view: StepView) -> StepData:
    step, names = view.step, view.names
    return {
        "step": step.number,
        "line": step.text,
        "heading": heading(view),
        "at": step.at.isoformat() if step.at else None,
        "by": step.by,
        "rolls": [_roll(names, each) for each in step.happenings if isinstance(each, Rolled)],
        "choices": [_choice(names, each) for each in step.happenings if isinstance(each, Chosen)],
        "resolutions": [_resolution(view, each) for each in step.resolutions if each.outcome],
        "changes": list(map(change, view.changes)),
        "spare": spare(view),
        "waiting": question(names, step.question) if step.question else None,
        "warnings": list(cautions(view)),
    }


def change(each: Change) -> ChangeData:
    return {"who": each.who, "field": each.field, "old": each.old, "new": each.new}


def spare(view: StepView) -> list[SpareData]:
    names = view.names
    return [
        {"who": _name(names, each.who), "key": each.key, "value": names.name(each.value)}
        for each in view.step.spare
    ]


def question(names: State, asked: Question) -> QuestionData:
    return {
        "who": names.name(asked.who),
        "key": asked.key,
        "kind": asked.kind,
        "scope": names.with_names(asked.scope),
        "dice": arithmetic.dice(asked.count, asked.sides) if asked.sides else None,
        "needed": _sum(names, asked.needed) if asked.needed and asked.needed.terms else None,
        "choices": questions.choices(names, asked),
        "default": asked.default,
        "needs": {names.name(choice): _sum(names, total) for choice, total in asked.needs.items()},
        "failed": _check(names, asked.failed) if asked.failed else None,
    }


def _name(names: State, who: str | None) -> str | None:
    return who and names.name(who)


def _roll(names: State, roll: Rolled) -> RollData:
    return {
        "who": _name(names, roll.who),
        "key": roll.key,
        "scope": names.with_names(roll.scope),
        "sides": roll.sides,
        "faces": roll.faces,
        "source": roll.source,
    }


def _choice(names: State, chosen: Chosen) -> ChoiceData:
    return {
        "who": _name(names, chosen.who),
        "key": chosen.key,
        "scope": names.with_names(chosen.scope),
        "choice": names.name(chosen.choice),
        "source": chosen.source,
    }


def _resolution(view: StepView, resolved: Resolved) -> ResolutionData:
    names = view.names
    return {
        "rule": resolved.rule,
        "outcome": resolved.outcome,
        "text": phrases.outcome(view.book, names, resolved),
        "who": _name(names, resolved.who),
        "whom": _name(names, resolved.whom),
        "details": resolved.details,
        "checks": [_check(names, check) for check in resolved.checks],
        "sums": [_sum(names, total) for total in resolved.sums if total.terms],
    }


def _check(names: State, check: Check) -> CheckData:
    return {
        "who": _name(names, check.who),
        "key": check.key,
        "rolls": check.rolls,
        "passed": check.passed,
        "over": check.over,
        "automatic": check.automatic or None,
        "needed": _sum(names, check.needed) if check.needed.terms else None,
    }


def _sum(names: State, total: Sum) -> SumData:
    terms: list[TermData] = [
        {
            "label": term.label,
            "value": term.value,
            "rule": term.rule,
            "owner": _name(names, term.owner),
            "note": term.note,
        }
        for term in total.terms
    ]
    return {"label": total.label, "total": total.total, "terms": terms}
