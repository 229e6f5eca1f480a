"""What checking a fight found, as its viewer may see it."""

from collections.abc import Iterator

from msgspec import Struct

from combat_es.model.kept import StaleFight
from combat_es.model.verification import Verification
from projections.secrecy.seen import Seen, is_stand_in
from projections.views.rerolls import Reroll, rerolls
from projections.views.step import StepView, step_view, step_views


class DriftedStep(Struct, frozen=True):
    """A step that today's rules decide otherwise, or `refuse`. Players get only its number."""

    number: int
    stored: StepView | None = None
    today: StepView | None = None
    refused: str = ""


class Verified(Struct, frozen=True):
    """The chain's facts are as in `Verification`.

    Attributes:
        digest: None if damage keeps the fight from being read.
        drift: None if the rules were not checked.
        rerolls: None for players, since they come from the audit.
    """

    fight: str
    ok: bool
    chain_holds: bool
    events: int
    digest: str | None
    first_bad_event: int | None
    first_bad_topic: str | None
    catalogue_intact: bool
    seats_intact: bool
    digest_sought: str | None
    digest_found_at: int | None
    drift: tuple[DriftedStep, ...] | None
    stale: tuple[StaleFight, ...]
    rerolls: tuple[Reroll, ...] | None


def verified(name: str, found: Verification, fight: Seen | None) -> Verified:
    is_whole = fight is not None and fight.is_whole
    drift = None if found.drift is None or fight is None else tuple(_drifted(found, fight))
    stale = found.stale if is_whole else ()
    return Verified(
        name,
        found.chain_holds and not drift and not stale,
        found.chain_holds,
        found.events,
        fight.digest if fight else None,
        found.first_bad_event,
        found.first_bad_topic,
        found.catalogue_intact,
        found.seats_intact,
        found.digest_sought,
        found.digest_found_at,
        drift,
        stale,
        tuple(rerolls(fight)) if fight and is_whole else None,
    )


def _drifted(found: Verification, fight: Seen) -> Iterator[DriftedStep]:
    drifts = {each.stored.number: each for each in found.drift or ()}
    for view, state in step_views(fight) if drifts else ():
        drift = drifts.get(view.number)
        if drift is None or is_stand_in(view.step):
            continue
        if not fight.is_whole:
            yield DriftedStep(view.number)
            continue
        today = None
        if drift.today:
            then = state.copy()
            then.revert(view.step)
            then.apply(drift.today)
            today = step_view(fight.book, then, drift.today)
        yield DriftedStep(view.number, view, today, drift.reason)
