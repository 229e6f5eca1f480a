"""Steps as plain values, with fighters by name: what `--json` prints."""

from typing import Any

from combat_es.model.arithmetic import Check, Sum
from combat_es.model.events import Chosen, Question, Resolved, Rolled
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections import account, phrasing, working

Data = dict[str, Any]


def step_data(book: Rulebook, state: State, step: Step) -> Data:
    """`state` is the one just after the step."""
    happenings = step.happenings
    return {
        "step": step.number,
        "line": step.text,
        "heading": phrasing.heading(book, state, step),
        "at": step.at.isoformat() if step.at else None,
        "by": step.by,
        "rolls": [_roll(state, event) for event in happenings if isinstance(event, Rolled)],
        "choices": [_choice(state, event) for event in happenings if isinstance(event, Chosen)],
        "resolutions": [_resolution(book, state, r) for r in step.resolutions if r.outcome],
        "changes": [
            {"who": change.who, "field": change.field, "old": change.old, "new": change.new}
            for _, change in account.changes(book, state, step)
        ],
        "spare": [
            {"who": _name(state, a.who), "key": a.key, "value": _name(state, a.value)}
            for a in step.spare
        ],
        "waiting": question_data(state, step.question) if step.question else None,
    }


def question_data(state: State, question: Question) -> Data:
    return {
        "who": state.name(question.who),
        "key": question.key,
        "kind": question.kind,
        "scope": state.with_names(question.scope),
        "dice": working.dice(question.count, question.sides) if question.sides else None,
        "needed": _sum(state, question.needed) if question.needed else None,
        "choices": working.choices(state, question),
        "default": question.default,
    }


def _name(state: State, who: str | None) -> str | None:
    return who and state.name(who)


def _roll(state: State, roll: Rolled) -> Data:
    return {
        "who": _name(state, roll.who),
        "key": roll.key,
        "scope": state.with_names(roll.scope),
        "sides": roll.sides,
        "faces": roll.faces,
        "source": roll.source,
    }


def _choice(state: State, chosen: Chosen) -> Data:
    return {
        "who": _name(state, chosen.who),
        "key": chosen.key,
        "scope": state.with_names(chosen.scope),
        "choice": _name(state, chosen.choice),
        "source": chosen.source,
    }


def _resolution(book: Rulebook, state: State, resolved: Resolved) -> Data:
    return {
        "rule": resolved.rule,
        "outcome": resolved.outcome,
        "text": phrasing.outcome(book, state, resolved),
        "who": _name(state, resolved.who),
        "whom": _name(state, resolved.whom),
        "details": resolved.details,
        "checks": [_check(state, check) for check in resolved.checks],
        "sums": [_sum(state, total) for total in resolved.sums if total.terms],
    }


def _check(state: State, check: Check) -> Data:
    return {
        "who": _name(state, check.who),
        "key": check.key,
        "rolls": check.rolls,
        "passed": check.passed,
        "over": check.over,
        "automatic": check.automatic or None,
        "needed": _sum(state, check.needed),
    }


def _sum(state: State, total: Sum) -> Data | None:
    terms = [
        {
            "label": t.label,
            "value": t.value,
            "rule": t.rule,
            "owner": _name(state, t.owner),
            "note": t.note,
        }
        for t in total.terms
    ]
    return {"label": total.label, "total": total.total, "terms": terms} if terms else None
