"""Writes, undos and rerolls in words."""

from collections.abc import Sequence
from datetime import datetime

from combat_es.model.chronicle import spans
from combat_es.model.events import Amended
from combat_es.model.fold import AuditItem
from combat_es.model.state import is_fighter
from combat_es.model.step import Step
from projections.views.history import StepFate
from projections.views.rerolls import Reroll
from projections.views.writes import TimelineMove
from projections.wording.arithmetic import faces

MOST_QUOTED = 3
FATES: dict[StepFate | None, str] = {
    None: "",
    "amended": "amended",
    "dropped": "dropped by an amendment",
    "undone": "undone",
}
_MOVES = {"undone": "Undid", "restored": "Restored", "changed": "Changed"}


def local_time(at: datetime) -> str:
    return f"{at.astimezone():%Y-%m-%d %H:%M}"


def what_was_done(item: AuditItem | TimelineMove) -> str:
    """One write, in a sentence."""
    if isinstance(item, TimelineMove):
        return f"{_MOVES[item.kind]} {_steps(item.steps)}"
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


def rolled_again(reroll: Reroll) -> str:
    first, second = reroll.first, reroll.second
    was = f"{reroll.who}'s {first.key} in step {first.step} was {faces(first.faces)}"
    if reroll.amended:
        return f"{was}, and was amended to {faces(second.faces)}"
    where = "" if second.step == first.step else f" in step {second.step}"
    return f"{was}, was taken back, and came up {faces(second.faces)}{where}"
