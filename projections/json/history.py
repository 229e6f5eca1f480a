"""`history --json` and `replay --json`, and the audit of `history --all --json`."""

from collections.abc import Sequence
from typing import TypedDict

from projections.json import step
from projections.json.shapes import printed_by
from projections.views.history import Audit, AuditRow, History
from projections.views.rerolls import Reroll
from projections.wording.audit import FATES, what_was_done


@printed_by("history", "replay")
class HistoryData(TypedDict):
    fight: str
    steps: list[step.StepData]


class AuditRowData(TypedDict):
    deed: str
    at: str
    by: str
    text: str
    added: list[int]
    removed: list[int]
    fate: str | None


class ThrowData(TypedDict):
    step: int
    faces: Sequence[int]


class RerollData(TypedDict):
    who: str
    key: str
    first: ThrowData
    then: ThrowData
    amended: bool


@printed_by("history")
class AuditData(TypedDict):
    fight: str
    audit: list[AuditRowData]
    rolled_again: list[RerollData]


def data(history: History) -> HistoryData:
    return {"fight": history.fight, "steps": list(map(step.data, history.steps))}


def audit(shown: Audit) -> AuditData:
    rows, again = list(map(_row, shown.rows)), list(map(reroll, shown.rerolls))
    return {"fight": shown.fight, "audit": rows, "rolled_again": again}


def _row(row: AuditRow) -> AuditRowData:
    item = row.item
    return {
        "deed": item.deed,
        "at": item.at.isoformat(),
        "by": item.by,
        "text": what_was_done(item),
        "added": [each.number for each in item.added],
        "removed": [each.number for each in item.removed],
        "fate": FATES[row.fate] or None,
    }


def reroll(each: Reroll) -> RerollData:
    return {
        "who": each.who,
        "key": each.first.key,
        "first": {"step": each.first.step, "faces": each.first.faces},
        "then": {"step": each.second.step, "faces": each.second.faces},
        "amended": each.amended,
    }
