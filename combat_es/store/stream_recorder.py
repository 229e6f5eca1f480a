"""One stream in a unit of work, as the `eventsourcing` recorder behind its `EventStore`."""

from collections.abc import Sequence
from itertools import islice
from typing import Any
from uuid import UUID

from eventsourcing.persistence import AggregateRecorder, StoredEvent

from combat_es.errors import Damaged
from combat_es.store.unit_of_work import CachedStream, UnitOfWork


class StreamRecorder(AggregateRecorder):
    """Inserted events join the open batch, and are selected as if they were already stored."""

    def __init__(self, unit_of_work: UnitOfWork, stream: CachedStream) -> None:
        self._unit_of_work, self._stream = unit_of_work, stream

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        for stored in stored_events:
            self._unit_of_work.stage(self._stream, stored)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[StoredEvent]:
        """A broken file gives what it still holds, and raises `Damaged` when that is nothing."""
        assert originator_id == self._stream.id
        rows = self._unit_of_work.read(self._stream, gt or 0)
        events = []
        try:
            for row in islice(rows, None if desc else limit):
                if lte is not None and row.originator_version > lte:
                    break
                events.append(
                    StoredEvent(originator_id, row.originator_version, row.topic, row.state)
                )
        except Damaged:
            if not events:
                raise
        return events[::-1][:limit] if desc else events
