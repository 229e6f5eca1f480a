"""Checking a fight: that its events are as they were stored, and that the rules still agree."""

from collections.abc import Sequence
from typing import TYPE_CHECKING
from uuid import UUID

from combat_es.api.carrying import stale_after, stale_itself
from combat_es.api.stored_fight import StoredFight
from combat_es.engine.revise import drift
from combat_es.errors import Damaged
from combat_es.installed import NotInstalled
from combat_es.model.catalogue import CATALOGUE_ID, SEATS_ID
from combat_es.model.revision import Drift
from combat_es.model.step import Step
from combat_es.model.verification import Verification
from combat_es.store.chain import Chain
from combat_es.store.database import Database

if TYPE_CHECKING:
    from combat_es.progress import Progress


def verify(fight: StoredFight, digest: str | None, progress: "Progress | None") -> Verification:
    database = fight.log.unit_of_work.database
    try:
        fight.refresh()
        chronicle = fight.chronicle
    except Damaged:
        chronicle = None
    links = _Links(database, fight.id, digest)
    is_chained = _Links(database, CATALOGUE_ID, None).first_bad is None
    is_sound = chronicle is not None and links.first_bad is None
    return Verification(
        fight=chronicle,
        events=links.count,
        first_bad_event=links.first_bad,
        first_bad_topic=links.first_bad_topic,
        catalogue_intact=is_chained and not fight.log.catalogue.has_unlisted,
        digest_sought=digest,
        digest_found_at=links.found_at,
        drift=_drift(fight, chronicle.steps, progress) if chronicle and is_sound else None,
        stale=tuple(filter(None, (stale_itself(fight), *stale_after(fight)))) if is_sound else (),
        seats_intact=_Links(database, SEATS_ID, None).first_bad is None,
    )


class _Links:
    """One pass along a stream's chain, looking out for a digest."""

    def __init__(self, database: Database, stream: UUID, digest: str | None) -> None:
        self.count = 0
        self.first_bad: int | None = None
        self.first_bad_topic: str | None = None
        self.found_at: int | None = None
        chain = Chain(stream)
        try:
            for stored in database.read(stream, 0):
                self.count += 1
                if self.first_bad:
                    continue
                if not chain.follow(stored):
                    self.first_bad = self.count
                    is_there = stored.originator_version == self.count
                    self.first_bad_topic = stored.topic if is_there else None
                elif digest and not self.found_at and chain.digest.startswith(digest):
                    self.found_at = self.count
        except Damaged:
            self.first_bad = self.first_bad or self.count + 1


def _drift(
    fight: StoredFight, steps: Sequence[Step], progress: "Progress | None"
) -> tuple[Drift, ...] | None:
    try:
        system = fight.system
    except NotInstalled:
        return None
    return tuple(drift(system, steps, progress=progress))
