"""The stream that lists a log's fights."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from uuid import UUID

import msgspec
from eventsourcing.persistence import EventStore

from combat_es.errors import Damaged, Refused
from combat_es.model.catalogue import CATALOGUE_ID, SEATS_ID, Catalogue, Listed
from combat_es.model.events import Declared, Entry
from combat_es.model.lines import FightLine
from combat_es.spelling import folded
from combat_es.store.chain import UNREADABLE, Chain, decode_entry, digest_of
from combat_es.store.stream_recorder import StreamRecorder
from combat_es.store.unit_of_work import UnitOfWork

RESERVED = (CATALOGUE_ID, SEATS_ID)
"""The streams that are not fights."""

_decode = msgspec.json.Decoder(Entry[Listed]).decode


class CatalogueStream:
    """The list of fights, kept folded in memory.

    Damage to it must lock nobody out, so it is read past any bad event. A fight whose listing was
    lost is listed under the name on its `fight` line.
    """

    id = CATALOGUE_ID

    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self.unit_of_work = unit_of_work
        self.fall_back(0)

    def fall_back(self, version: int) -> None:
        self._fold: Catalogue | None = None
        self._version, self._digest = 0, ""
        self._names: set[str] | None = None
        self._broken_file: Damaged | None = None
        self._has_searched = self.has_unlisted = False

    @property
    def fold(self) -> Catalogue:
        return self._fold or self.catch_up()

    def catch_up(self) -> Catalogue:
        fold = self._fold = self._fold or Catalogue()
        try:
            if (gap := self._advance(fold)) is not None:
                self._list_the_unlisted(fold, self.unit_of_work.database.stream_ids(), gap)
        except BaseException:
            self.fall_back(0)
            raise
        return fold

    def search(self) -> Catalogue:
        """Catch up, and look for unlisted fights too: losing the last listing leaves no gap."""
        # In this order, a fight that someone is starting just now is never taken for unlisted.
        ids = () if self._has_searched else self.unit_of_work.database.stream_ids()
        fold = self.catch_up()
        self._list_the_unlisted(fold, ids, 0)
        self._has_searched = True
        return fold

    def is_taken(self, name: str) -> bool:
        fights = self.fold.fights
        if self._names is None:
            self._names = {folded(each.name) for each in fights.values()}
        return folded(name) in self._names

    def append(self, listing: Listed) -> None:
        if listing.id in RESERVED:
            raise Refused(f'"{listing.name}" has an id that no fight can have.')
        fold = self.fold
        if self._broken_file:
            raise self._broken_file
        at, by = datetime.now(UTC).replace(microsecond=0), self.unit_of_work.author
        chain = Chain(self.id, self._version, self._digest)
        store = EventStore(chain, StreamRecorder(self.unit_of_work, self))
        with self.unit_of_work.batch():
            store.put([chain.next_event(at, by, listing)])
            self._version, self._digest = chain.version, chain.digest
            if self._names is not None and listing.id not in fold.fights:
                self._names.add(folded(listing.name))
            else:
                self._names = None
            fold.apply(Entry(chain.digest, at, by, listing))

    def _advance(self, fold: Catalogue) -> int | None:
        """Fold new events. If any is lost, return how many fights were listed before it."""
        gaps, last = [], None
        try:
            for last in self.unit_of_work.read(self, self._version):
                if last.originator_version != self._version + 1:
                    gaps.append(len(fold.fights))
                self._version = last.originator_version
                try:
                    fold.apply(_decode(last.state))
                except UNREADABLE:
                    gaps.append(len(fold.fights))
        except Damaged as damage:
            gaps += [] if self._broken_file else [len(fold.fights)]
            self._broken_file = damage
        if last:
            self._digest, self._names = digest_of(last), None
        return min(gaps, default=None)

    def _list_the_unlisted(self, fold: Catalogue, ids: Iterable[UUID], position: int) -> None:
        unlisted = (id for id in ids if id not in RESERVED and id not in fold.fights)
        if found := sorted(filter(None, map(self._opening, unlisted)), key=lambda each: each[0]):
            listings = list(fold.fights.values())
            listings[position:position] = [listing for _, listing in found]
            fold.fights = {each.id: each for each in listings}
            self._names, self.has_unlisted = None, True
        if self._broken_file and not fold.fights:
            raise self._broken_file

    def _opening(self, id: UUID) -> tuple[float, Listed] | None:
        """When a fight began, and a listing made from its `fight` line."""
        with suppress(Damaged, *UNREADABLE):
            for stored in islice(self.unit_of_work.database.read(id, 0), 2):
                match decode_entry(stored.state):
                    case Entry(at=at, event=Declared(line=FightLine(name=name, rules=rules))):
                        label = at.date().isoformat()
                        return at.timestamp(), Listed(id, name, rules, label, has_rulings=True)
        return None
