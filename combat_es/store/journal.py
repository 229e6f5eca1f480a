"""Streams of events, each kept folded in memory, and writes that are all or nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, Generic, Protocol, TypeVar
from uuid import UUID

import msgspec
from eventsourcing.persistence import StoredEvent

from combat_es.errors import Damaged
from combat_es.model.events import Entry
from combat_es.store import chain
from combat_es.store.database import Database


class Folding(Protocol):
    def apply(self, entry: Entry[Any]) -> None: ...


F = TypeVar("F", bound=Folding)


class Journal:
    def __init__(self, database: Database, author: str) -> None:
        self.database, self.author = database, author
        self._pending: list[StoredEvent] | None = None
        self._touched: set[Stream[Any]] = set()

    @property
    def is_batching(self) -> bool:
        return self._pending is not None

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Store all that is appended inside in one transaction. A batch inside a batch joins it."""
        if self._pending is not None:
            yield
            return
        self._pending = []
        try:
            yield
            if self._pending:
                self.database.append(self._pending)
        except BaseException:
            for stream in self._touched:
                stream.forget()
            raise
        finally:
            self._pending, self._touched = None, set()

    def stage(self, stream: "Stream[Any]", stored: StoredEvent) -> None:
        assert self._pending is not None, "events are appended inside a batch"
        self._touched.add(stream)
        self._pending.append(stored)

    def has_staged(self, stream: "Stream[Any]") -> bool:
        return stream in self._touched


class Stream(Generic[F]):
    """One fight's events, or the catalogue's. It is read when first needed."""

    def __init__(
        self, journal: Journal, id: UUID, fold: Callable[[], F], decoder: msgspec.json.Decoder[Any]
    ) -> None:
        self.journal, self.id = journal, id
        self._new_fold, self._decoder = fold, decoder
        self.forget()

    def forget(self) -> None:
        self._fold: F | None = None
        self._version, self._digest = 0, ""

    @property
    def fold(self) -> F:
        if self._fold is None:
            self.catch_up()
        assert self._fold is not None
        return self._fold

    @property
    def digest(self) -> str:
        _ = self.fold
        return self._digest

    def catch_up(self) -> bool:
        """Fold what others have stored since, and say whether there was any."""
        if self.journal.has_staged(self):
            return False
        news = self.journal.database.read(self.id, self._version)
        fold = self._fold or self._new_fold()
        try:
            for entry in self._decoded(news, self._version):
                fold.apply(entry)
                self._version += 1
                self._digest = entry.digest
        except (LookupError, ValueError) as error:
            version = self._version + 1
            self.forget()
            raise self._damaged(version, "does not follow from those before it") from error
        except BaseException:
            self.forget()
            raise
        self._fold = fold
        return bool(news)

    def entries(self) -> Iterator[Entry[Any]]:
        """Every stored event, read afresh."""
        return self._decoded(self.journal.database.read(self.id, 0), 0)

    def append(self, events: Iterable[Any]) -> None:
        """Raises `MovedOn`, when its batch ends, if someone else has appended meanwhile."""
        fold, journal = self.fold, self.journal
        at = datetime.now(UTC).replace(microsecond=0)
        with journal.batch():
            for event in events:
                self._version += 1
                stored = chain.seal(self._digest, self.id, self._version, at, journal.author, event)
                journal.stage(self, stored)
                self._digest = chain.digest_of(stored)
                fold.apply(Entry(self._digest, at, journal.author, event))

    def _decoded(self, events: Iterable[StoredEvent], after: int) -> Iterator[Entry[Any]]:
        decode = self._decoder.decode
        for version, stored in enumerate(events, after + 1):
            if stored.originator_version != version:
                raise self._damaged(version, "is missing")
            try:
                yield decode(stored.state)
            except (msgspec.DecodeError, TypeError, UnicodeError) as error:
                raise self._damaged(version, "cannot be read") from error

    def _damaged(self, version: int, how: str) -> Damaged:
        return Damaged(
            f"The log {self.journal.database.name} is damaged: event {version} {how}.",
            "`combat verify` says more.",
        )
