"""A log's events in memory, for tests."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from combat_es.errors import MovedOn


class MemoryDatabase:
    """A `Database` that lasts as long as the object does."""

    name = "the log"
    is_shared = False

    def __init__(self) -> None:
        self.streams: defaultdict[UUID | str, list[StoredEvent]] = defaultdict(list)

    def read(self, stream: UUID, after: int) -> list[StoredEvent]:
        return self.streams[stream][after:]

    def last(self, stream: UUID) -> StoredEvent | None:
        return next(reversed(self.streams[stream]), None)

    def append(self, events: Sequence[StoredEvent]) -> None:
        if any(e.originator_version <= len(self.streams[e.originator_id]) for e in events):
            raise MovedOn
        for event in events:
            self.streams[event.originator_id].append(event)

    def stream_ids(self) -> list[UUID]:
        return [UUID(str(id)) for id, events in self.streams.items() if events]

    def close(self) -> None:
        pass
