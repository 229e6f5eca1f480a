"""`why --json`, for a step and for a fighter's fields."""

from collections.abc import Sequence
from typing import TypedDict

from combat_es.model.data import Value
from projections.json import step
from projections.json.shapes import printed_by
from projections.views.field_history import FieldChange, FighterHistory
from projections.views.why import Why
from projections.wording.phrases import cause
from projections.wording.step import heading
from projections.wording.why import Reasoning, Working, explanation_of


class WorkingData(TypedDict):
    label: str
    total: int
    terms: list[step.TermData]
    verdict: str


class ReasoningData(TypedDict):
    sentence: str
    rule: str
    answers: Sequence[str]
    workings: list[WorkingData]
    changes: list[step.ChangeData]


class CitedRuleData(TypedDict):
    id: str
    summary: str
    origin: str


class UsedOptionData(TypedDict):
    name: str
    value: Value | None
    summary: str
    changes: Sequence[str]


@printed_by("why")
class WhyData(TypedDict):
    step: int
    heading: str
    line: str
    reasonings: list[ReasoningData]
    rules: list[CitedRuleData]
    options: list[UsedOptionData]
    spare: list[step.SpareData]
    waiting: step.QuestionData | None
    warnings: Sequence[str]


class FieldChangeData(TypedDict):
    step: int
    heading: str
    outcome: str
    rule: str
    old: Value | None
    new: Value | None
    change: int | None


class FieldHistoryData(TypedDict):
    fighter: str
    field: str
    value: Value | None
    steps: list[FieldChangeData]


@printed_by("why")
class FighterHistoryData(TypedDict):
    fighter: str
    fields: list[FieldHistoryData]


def data(why: Why) -> WhyData:
    told, view = explanation_of(why), why.step
    return {
        "step": told.step,
        "heading": told.heading,
        "line": told.line,
        "reasonings": list(map(_reasoning, told.reasonings)),
        "rules": [{"id": r.id, "summary": r.summary, "origin": r.origin} for r in told.rules],
        "options": [
            {"name": o.name, "value": o.value, "summary": o.summary, "changes": o.changes}
            for o in told.options
        ],
        "spare": step.spare(view),
        "waiting": step.question(view.names, view.step.question) if view.step.question else None,
        "warnings": told.cautions,
    }


def _reasoning(each: Reasoning) -> ReasoningData:
    return {
        "sentence": each.sentence,
        "rule": each.rule,
        "answers": each.answers,
        "workings": list(map(_working, each.workings)),
        "changes": list(map(step.change, each.changes)),
    }


def _working(each: Working) -> WorkingData:
    terms: list[step.TermData] = [
        {"value": t.value, "label": t.label, "owner": t.owner, "rule": t.rule, "note": t.note}
        for t in each.terms
    ]
    return {"label": each.label, "total": each.total, "terms": terms, "verdict": each.verdict}


def fighter(history: FighterHistory) -> FighterHistoryData:
    fields: list[FieldHistoryData] = [
        {
            "fighter": history.fighter,
            "field": each.field,
            "value": each.value,
            "steps": list(map(_field_change, each.changes)),
        }
        for each in history.fields
    ]
    return {"fighter": history.fighter, "fields": fields}


def _field_change(each: FieldChange) -> FieldChangeData:
    view = each.step
    return {
        "step": view.number,
        "heading": heading(view),
        "outcome": cause(view.book, view.names, view.step, each.resolved),
        "rule": each.resolved.rule,
        "old": each.old,
        "new": each.new,
        "change": each.difference,
    }
