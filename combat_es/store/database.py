"""What the journal needs of a database, and choosing one from a path or a URL."""

import os
from collections.abc import Sequence
from typing import Protocol
from uuid import UUID

from eventsourcing.persistence import StoredEvent


class Database(Protocol):
    """Every method raises `LogError` when the database fails."""

    name: str
    """What to call the log in a message. It holds no password."""

    is_shared: bool
    """Whether people on several machines write to it."""

    def read(self, stream: UUID, after: int) -> Sequence[StoredEvent]:
        """The events with a later version, in order. The first of a stream has version 1."""

    def last(self, stream: UUID) -> StoredEvent | None: ...

    def append(self, events: Sequence[StoredEvent]) -> None:
        """Store all or none. Raises `MovedOn` if a version is already taken."""

    def close(self) -> None: ...


def connect(location: str | os.PathLike[str], *, create: bool) -> Database:
    from combat_es.store.sqlite import SQLiteFile

    return SQLiteFile(location, create=create)
