"""The stream that holds a log's seats."""

from datetime import UTC, datetime

import msgspec
from eventsourcing.persistence import EventStore

from combat_es.errors import Damaged
from combat_es.model.catalogue import SEATS_ID
from combat_es.model.events import Entry
from combat_es.model.seats import SeatEvent, Seating
from combat_es.store.backend import RESCUE
from combat_es.store.chain import UNREADABLE, BrokenLink, Chain
from combat_es.store.stream_recorder import StreamRecorder
from combat_es.store.unit_of_work import UnitOfWork

_decode = msgspec.json.Decoder(Entry[SeatEvent]).decode


class SeatStream:
    """The seats, kept folded in memory.

    A lost event may have been a revocation, so a damaged stream lets nobody in.
    """

    id = SEATS_ID

    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self.unit_of_work = unit_of_work
        self.fall_back(0)

    def fall_back(self, version: int) -> None:
        self.fold, self._chain = Seating(), Chain(self.id)
        self.first_digest = ""

    @property
    def version(self) -> int:
        """How many events have been read or appended."""
        return self._chain.version

    def catch_up(self) -> Seating:
        read = self.version
        try:
            for stored in self.unit_of_work.read(self, read):
                self._chain.check((stored,))
                self._apply(_decode(stored.state).event)
                read += 1
        except (BrokenLink, *UNREADABLE) as error:
            self.fall_back(0)
            raise Damaged(
                f"The seats in {self.unit_of_work.database.name} are damaged at event {read + 1}, "
                "so nobody can be let in.",
                RESCUE,
            ) from error
        return self.fold

    def append(self, *events: SeatEvent) -> None:
        """Add events. Raises `MovedOn`, when the batch ends, if someone else got in first."""
        at, by = datetime.now(UTC).replace(microsecond=0), self.unit_of_work.author
        store = EventStore(self._chain, StreamRecorder(self.unit_of_work, self))
        with self.unit_of_work.batch():
            for event in events:
                store.put([self._chain.next_event(at, by, event)])
                self._apply(event)

    def _apply(self, event: SeatEvent) -> None:
        self.first_digest = self.first_digest or self._chain.digest
        self.fold.apply(event)
