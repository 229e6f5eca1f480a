"""Gathering the events of one command, to store them in one transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Protocol
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from combat_es import limits
from combat_es.errors import MovedOn
from combat_es.store.backend import Database, Stored


class CachedStream(Protocol):
    """Something that holds a stream's events in memory."""

    id: UUID

    def fall_back(self, version: int) -> None:
        """Forget any event after this version."""


class UnitOfWork:
    """The events that wait to be stored, over a database. Reads through it include them."""

    def __init__(self, database: Database, author: str) -> None:
        self.database, self.author = database, author
        self._depth = 0
        self._clear()

    def _clear(self) -> None:
        self._pending: list[StoredEvent] = []
        self._pending_bytes = 0
        self._by_stream: dict[UUID | str, list[StoredEvent]] = {}
        self._readers: dict[UUID | str, set[CachedStream]] = {}

    @property
    def is_batching(self) -> bool:
        return self._depth > 0

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Store all that is appended inside in one transaction.

        A batch inside a batch joins it, and if it fails takes back only its own events.
        """
        mark = len(self._pending)
        self._depth += 1
        try:
            yield
            if self._depth == 1 and self._pending:
                self.database.append(self._pending)
        except BaseException:
            self._take_back(mark)
            raise
        finally:
            self._depth -= 1
            if not self._depth:
                self._clear()

    def stage(self, writer: CachedStream, stored: StoredEvent) -> None:
        assert self._depth, "events are appended inside a batch"
        staged = self._by_stream.setdefault(writer.id, [])
        if staged and stored.originator_version != staged[-1].originator_version + 1:
            raise MovedOn
        limits.at_most(limits.EVENT_BYTES, len(stored.state), "bytes in one event")
        size = self._pending_bytes + len(stored.state)
        limits.at_most(limits.WRITE_BYTES, size, "bytes to store at once")
        self._readers.setdefault(writer.id, set()).add(writer)
        staged.append(stored)
        self._pending.append(stored)
        self._pending_bytes = size

    def read(self, reader: CachedStream, after: int) -> Iterable[Stored]:
        """A stream's later events, as they will be if the open batch is stored."""
        staged = self._by_stream.get(reader.id)
        if not staged:
            return self.database.read(reader.id, after)
        self._readers[reader.id].add(reader)
        stored = staged[0].originator_version - 1
        if after >= stored:
            return staged[after - stored :]
        return chain(islice(self.database.read(reader.id, after), stored - after), staged[:])

    def _take_back(self, mark: int) -> None:
        kept: dict[UUID | str, int] = {}
        while len(self._pending) > mark:
            stored = self._pending.pop()
            self._pending_bytes -= len(stored.state)
            self._by_stream[stored.originator_id].pop()
            kept[stored.originator_id] = stored.originator_version - 1
        for stream, version in kept.items():
            for reader in self._readers[stream]:
                reader.fall_back(version)
