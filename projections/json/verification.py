"""`verify --json`."""

from typing import NotRequired, TypedDict

from projections.json import comparison, history, step
from projections.json.shapes import printed_by
from projections.views.verification import DriftedStep, Verified


class DriftData(TypedDict):
    step: int
    stored: NotRequired[step.StepData]
    today: NotRequired[step.StepData | None]
    refused: NotRequired[str | None]


@printed_by("verify")
class VerifiedData(TypedDict):
    ok: bool
    chain_holds: bool
    events: int
    digest: str | None
    first_bad_event: int | None
    seats_intact: bool
    digest_found_at: int | None
    drift: list[DriftData] | None
    rolled_again: list[history.RerollData] | None
    stale: list[comparison.StaleFightData]


def data(found: Verified) -> VerifiedData:
    return {
        "ok": found.ok,
        "chain_holds": found.chain_holds,
        "events": found.events,
        "digest": found.digest,
        "first_bad_event": found.first_bad_event,
        "seats_intact": found.seats_intact,
        "digest_found_at": found.digest_found_at,
        "drift": None if found.drift is None else list(map(_drift, found.drift)),
        "rolled_again": None if found.rerolls is None else list(map(history.reroll, found.rerolls)),
        "stale": list(map(comparison.stale, found.stale)),
    }


def _drift(each: DriftedStep) -> DriftData:
    if each.stored is None:
        return {"step": each.number}
    return {
        "step": each.number,
        "stored": step.data(each.stored),
        "today": step.data(each.today) if each.today else None,
        "refused": each.refused or None,
    }
