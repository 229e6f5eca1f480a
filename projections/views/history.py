"""The steps that stand, and the audit of everything that was stored."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from combat_es.errors import Forbidden, Refused
from combat_es.model.chronicle import StepName
from combat_es.model.fold import AuditItem
from combat_es.model.step import Step
from projections.secrecy.seen import Seen
from projections.views.rerolls import Reroll, rerolls
from projections.views.step import StepView, step_views

StepFate = Literal["amended", "dropped", "undone"]


class History(Struct, frozen=True):
    """Some or all of a fight's steps, in playing order."""

    fight: str
    steps: tuple[StepView, ...]


class AuditRow(Struct, frozen=True):
    """One write. If it recorded a step that no longer stands as it did, `fate` says why."""

    item: AuditItem
    fate: StepFate | None


class Audit(Struct, frozen=True):
    fight: str
    rows: tuple[AuditRow, ...]
    rerolls: tuple[Reroll, ...]


def history(fight: Seen, first: StepName | None = None, last: StepName = "last") -> History:
    start, stop = 0 if first is None else fight.position(first), fight.position(last) + 1
    if start >= stop:
        raise Refused(f"Step {first} comes after step {last}.", "Give them the other way round.")
    views = (view for view, _ in islice(step_views(fight), start, stop))
    return History(fight.listing.name, tuple(views))


def audit(fight: Seen) -> Audit:
    if not fight.is_whole:
        raise Forbidden("The audit is the referee's: it may hold secrets.", code="audit-withheld")
    return Audit(fight.listing.name, tuple(_rows(fight)), tuple(rerolls(fight)))


def _rows(fight: Seen) -> Iterator[AuditRow]:
    standing = {step.number: step for step in fight.steps}
    as_played: dict[int, Step] = {}
    taken_off: dict[int, StepFate] = {}
    for item in fight.audit:
        how: StepFate = "dropped" if item.deed == "amended" else "undone"
        taken_off |= {step.number: how for step in item.removed}
        if item.deed in ("recorded", "answered", "reopened"):
            as_played |= {step.number: step for step in item.added}
    for item in fight.audit:
        number = item.added[0].number if item.deed == "recorded" else None
        if number is None or standing.get(number) == as_played[number]:
            yield AuditRow(item, None)
        else:
            yield AuditRow(
                item, "amended" if number in standing else taken_off.get(number, "undone")
            )
