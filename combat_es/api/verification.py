"""Checking a fight: that its events are as they were stored, and that the rules still agree."""

from collections.abc import Sequence
from typing import TYPE_CHECKING
from uuid import UUID

from msgspec import Struct

from combat_es.engine.revise import drift
from combat_es.errors import Damaged
from combat_es.installed import NotInstalled
from combat_es.model.catalogue import CATALOGUE_ID
from combat_es.model.chronicle import Chronicle
from combat_es.model.revision import Drift
from combat_es.model.step import Step
from combat_es.store.chain import Chain
from combat_es.store.database import Database

if TYPE_CHECKING:
    from combat_es.api.fight import Fight
    from combat_es.progress import Progress


class Verification(Struct, frozen=True):
    """Events are counted from 1. `fight` is None when the damage keeps it from being read."""

    fight: Chronicle | None
    events: int
    first_bad_event: int | None
    first_bad_topic: str | None
    """None if that event is missing."""
    catalogue_intact: bool
    digest_sought: str | None
    digest_found_at: int | None
    drift: tuple[Drift, ...] | None
    """None if the rules were not checked: their system is missing, or the chain is broken."""

    @property
    def chain_holds(self) -> bool:
        found = self.digest_sought is None or self.digest_found_at is not None
        readable = self.fight is not None
        return readable and self.first_bad_event is None and self.catalogue_intact and found

    @property
    def ok(self) -> bool:
        return self.chain_holds and not self.drift


def verify(fight: "Fight", digest: str | None, progress: "Progress | None") -> Verification:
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
    fight: "Fight", steps: Sequence[Step], progress: "Progress | None"
) -> tuple[Drift, ...] | None:
    try:
        system = fight.system
    except NotInstalled:
        return None
    return tuple(drift(system, steps, progress=progress))
