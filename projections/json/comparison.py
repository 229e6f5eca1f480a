"""`whatif --json` and `amend --json`."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from combat_es.model.data import Value
from combat_es.model.kept import StaleFight
from combat_es.model.sheet import Sheet, sheets
from projections.json.shapes import printed_by
from projections.views.comparison import Amendment, Comparison, Sweep
from projections.wording.comparison import warnings


class StopData(TypedDict):
    step: int
    reason: str
    who: NotRequired[str]
    key: NotRequired[str]


class WinnerData(TypedDict):
    recorded: str | None
    whatif: str | None


@printed_by("whatif")
class ComparisonData(TypedDict):
    changes: Sequence[str]
    first_difference: int | None
    stopped: StopData | None
    fighters: dict[str, Sheet]
    winner: WinnerData
    passes: Sequence[int]
    dropped: list[StopData]
    warnings: list[str]


@printed_by("whatif")
class SweepData(ComparisonData):
    tried: list[ComparisonData]


class StaleFieldData(TypedDict):
    fighter: str
    field: str
    kept: Value | None
    now: Value | None


class StaleFightData(TypedDict):
    fight: str
    kept_from: str
    fields: list[StaleFieldData]


@printed_by("amend")
class AmendmentData(ComparisonData):
    digest: str
    stale: list[StaleFightData]
    carried: list[StaleFightData]


def data(comparison: Comparison) -> ComparisonData:
    revision = comparison.revision
    return {
        "changes": revision.changes.spelled,
        "first_difference": revision.first_difference,
        "stopped": _stop(comparison),
        "fighters": sheets(revision.after.book, revision.after.state),
        "winner": {"recorded": comparison.recorded_winner, "whatif": comparison.replayed_winner},
        "passes": revision.passes,
        "dropped": [{"step": each.step, "reason": each.reason} for each in revision.illegal],
        "warnings": list(warnings(comparison)),
    }


def _stop(comparison: Comparison) -> StopData | None:
    if (stop := comparison.revision.stopped) is None:
        return None
    shown: StopData = {"step": stop.step, "reason": stop.reason}
    if question := stop.question:
        shown["who"], shown["key"] = comparison.state_at_stop.name(question.who), question.key
    return shown


def sweep(found: Sweep) -> SweepData:
    return SweepData(**data(found.unchanged), tried=list(map(data, found.tried)))


def amendment(made: Amendment) -> AmendmentData:
    return AmendmentData(
        **data(made.comparison),
        digest=made.board.fight.digest,
        stale=list(map(stale, made.comparison.stale)),
        carried=list(map(stale, made.carried)),
    )


def stale(fight: StaleFight) -> StaleFightData:
    fields: list[StaleFieldData] = [
        {"fighter": each.fighter, "field": each.field, "kept": each.kept, "now": each.now}
        for each in fight.fields
    ]
    return {"fight": fight.name, "kept_from": fight.earlier, "fields": fields}
