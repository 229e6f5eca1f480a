"""Checking a fight: that its events are as they were stored, and that the rules still agree."""

from typing import TYPE_CHECKING

from msgspec import Struct

from combat_es.engine.revise import drift
from combat_es.errors import Damaged
from combat_es.installed import NotInstalled
from combat_es.model.catalogue import CATALOGUE_ID
from combat_es.model.chronicle import Chronicle
from combat_es.model.revision import Drift
from combat_es.store import chain

if TYPE_CHECKING:
    from combat_es.api.fight import Fight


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


def verify(fight: "Fight", digest: str | None) -> Verification:
    database = fight.log.journal.database
    stored = database.read(fight.id, 0)
    bad = chain.first_break(fight.id, stored)
    sound = enumerate(stored if bad is None else stored[: bad - 1], 1)
    found = (n for n, event in sound if digest and chain.digest_of(event).startswith(digest))
    try:
        fight.refresh()
        chronicle = fight.chronicle
    except Damaged:
        chronicle = None
    try:
        drifted = tuple(drift(fight.system, chronicle.steps)) if chronicle and not bad else None
    except NotInstalled:
        drifted = None
    return Verification(
        fight=chronicle,
        events=len(stored),
        first_bad_event=bad,
        first_bad_topic=next((e.topic for e in stored if e.originator_version == bad), None),
        catalogue_intact=chain.first_break(CATALOGUE_ID, database.read(CATALOGUE_ID, 0)) is None,
        digest_sought=digest,
        digest_found_at=next(found, None),
        drift=drifted,
    )
