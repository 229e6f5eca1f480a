"""The steps that stand and the audit, one line an item."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from combat_es.model.chronicle import Chronicle, spans
from combat_es.model.events import Amended
from combat_es.model.fold import AuditItem
from combat_es.model.state import is_fighter
from combat_es.model.step import Step
from projections import account
from projections.rerolls import rerolls
from projections.text import Line, Span, columns, dim, indented

MOST_QUOTED = 3


def timeline(fight: Chronicle) -> list[Line]:
    rows: list[list[Line]] = []
    for step, state in fight.walk():
        told = account.account(fight.book, state, step)
        gist = account.gist(fight.book, step, told)
        remarks = "".join(f" ({remark})" for remark in told.remarks)
        rows.append([dim(str(step.number)), [told.heading, dim(remarks + (gist and f": {gist}"))]])
    return columns(rows, right=[0])


def audit(fight: Chronicle) -> list[Line]:
    rows: list[list[Line]] = []
    for item, fate in _fates(fight):
        note = Span(f"  [{fate}]" if fate else "", "warn")
        rows.append([dim(local_time(item.at)), dim(item.by), [deed(item), note]])
    again = indented(Span(str(reroll), "warn") for reroll in rerolls(fight))
    return [*columns(rows), *(["", "Rolled again:", *again] if again else [])]


def audit_data(fight: Chronicle) -> list[dict[str, Any]]:
    return [
        {
            "deed": item.deed,
            "at": item.at.isoformat(),
            "by": item.by,
            "text": deed(item),
            "added": [step.number for step in item.added],
            "removed": [step.number for step in item.removed],
            "fate": fate or None,
        }
        for item, fate in _fates(fight)
    ]


def local_time(at: datetime) -> str:
    return f"{at.astimezone():%Y-%m-%d %H:%M}"


def deed(item: AuditItem) -> str:
    """What was done, in a sentence."""
    match item.deed:
        case "recorded":
            return _quoted(item.added[0])
        case "answered":
            news = item.added[0].used[len(item.removed[0].used) :]
            given = " ".join(
                a.key + ("" if is_fighter(a.value) else f"={a.value}") for a in news if a.key
            )
            return f"Answered step {item.added[0].number}: {given or 'in part'}"
        case "reopened":
            return f"Took back an answer of step {item.added[0].number}"
        case "amended":
            return f"Made {_work(item.work, ())}"
        case "undone":
            return f"Undid {_work(item.work, item.removed)}"
        case "redone":
            return f"Restored {_work(item.work, item.added) or _steps(item.added)}"
        case "rewound":
            return f"Rewound to step {item.work[0]}, taking back {_steps(item.removed)}"


def moves(before: Chronicle, after: Chronicle) -> Iterator[str]:
    """What was done, as far as the two timelines tell it without the audit."""
    old, new = ({step.number: step for step in fight.steps} for fight in (before, after))
    if gone := [step for step in before.steps if step.number not in new]:
        yield f"Undid {_steps(gone)}"
    if back := [step for step in after.steps if step.number not in old]:
        yield f"Restored {_steps(back)}"
    if changed := [
        step for step in after.steps if _face(old.get(step.number, step)) != _face(step)
    ]:
        yield f"Changed {_steps(changed)}"


def _face(step: Step) -> object:
    """Not its bookkeeping, which the players' view holds only while there are no secrets."""
    return step.text, [
        (each.rule, each.outcome, each.details) for each in step.resolutions if each.outcome
    ]


def _work(work: Sequence[int | Amended], steps: Sequence[Step]) -> str:
    made = [step for step in steps if step.number in work]
    amendments = [
        f"the amendment {', '.join(each.changes)}" + (f" ({each.reason})" if each.reason else "")
        for each in work
        if isinstance(each, Amended)
    ]
    return "; ".join((*([_steps(made)] if made else []), *amendments))


def _steps(steps: Sequence[Step]) -> str:
    if len(steps) > MOST_QUOTED:
        return f"steps {spans([step.number for step in steps])}"
    return "; ".join(f"step {step.number}: {step.text}".removesuffix(": ") for step in steps)


def _quoted(step: Step) -> str:
    return f"Step {step.number}: {step.text}"


def _fates(fight: Chronicle) -> Iterator[tuple[AuditItem, str]]:
    """Each item, and for a recorded step what has become of it."""
    standing = {step.number: step for step in fight.steps}
    as_played: dict[int, Step] = {}
    taken_off_by: dict[int, str] = {}
    for item in fight.audit:
        how = "dropped by an amendment" if item.deed == "amended" else "undone"
        taken_off_by |= {step.number: how for step in item.removed}
        if item.deed in ("recorded", "answered", "reopened"):
            as_played |= {step.number: step for step in item.added}
    for item in fight.audit:
        number = item.added[0].number if item.deed == "recorded" else None
        if number is None or standing.get(number) == as_played[number]:
            yield item, ""
        else:
            yield item, "amended" if number in standing else taken_off_by.get(number, "undone")
