"""What the journal needs of a database, and choosing one from a path or a URL."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from msgspec import Struct

from combat_es.errors import LogError
from combat_es.model.events import FORMAT

PAGE = 2_000
"""How many events are fetched at a time."""

PATIENCE = 30
"""How many seconds to wait for another writer."""

RESCUE = (
    "`combat export --all --format jsonl -o saved.jsonl` saves all that comes before the damage. "
    "Import that into a new log."
)
MAYBE_STORED = "It may or may not have been stored: look at `combat history` first."
URL_FORM = "postgresql://USER@HOST/DATABASE"

EACH_STREAM = (
    "WITH RECURSIVE streams(id) AS ("
    "SELECT (SELECT originator_id FROM {events} WHERE originator_id IS NOT NULL ORDER BY 1 LIMIT 1)"
    " UNION ALL "
    "SELECT (SELECT originator_id FROM {events} WHERE originator_id > id ORDER BY 1 LIMIT 1) "
    "FROM streams WHERE id IS NOT NULL) SELECT id FROM streams WHERE id IS NOT NULL"
)
"""It hops along the index from one stream to the next, where DISTINCT would read every event."""

_ADDRESS = r"(?i)\W*(postgres\S*:|[a-z][\w+.-]+://)|(.*\s)?password\s*="


class Row(Struct, frozen=True, gc=False):
    """A `StoredEvent` as read. Building the dataclass would take longer than decoding the event."""

    originator_version: int
    topic: str
    state: bytes


Stored = StoredEvent | Row


class Database(Protocol):
    """Every method raises `LogError` when the database fails."""

    name: str
    """What to call the log in a message. It holds no password."""

    is_shared: bool
    """Whether people on several machines write to it."""

    def read(self, stream: UUID, after: int) -> Iterable[Stored]:
        """The events with a later version, in order. The first of a stream has version 1.

        A broken file gives all that it still can, and then raises `Damaged`.
        """

    def last(self, stream: UUID) -> Stored | None: ...

    def stream_ids(self) -> Sequence[UUID]: ...

    def append(self, events: Sequence[StoredEvent]) -> None:
        """Store all or none. Raises `MovedOn` if a version is already taken."""

    def close(self) -> None: ...


def connect(location: str | os.PathLike[str], *, create: bool) -> Database:
    name = os.fspath(location)
    if name.startswith(("postgresql://", "postgres://")):
        return _postgres(name, create)
    if (":" in name or "=" in name) and re.match(_ADDRESS, name):
        # It may hold a password, so it is neither repeated nor made a file's name.
        raise LogError("That is neither a file nor a PostgreSQL URL.", f"Write it like {URL_FORM}")
    from combat_es.store.sqlite import SQLiteFile

    return SQLiteFile(name, create=create)


def _postgres(url: str, create: bool) -> Database:
    try:
        from combat_es.store.postgres import PostgresDatabase
    except ImportError:
        raise LogError(
            "A log in PostgreSQL needs the postgres extra, which is not installed.",
            'Add it with: pip install "psycopg[binary,pool]"',
        ) from None
    return PostgresDatabase(url, create=create)


def paged(fetch: Callable[[int], Sequence[Row]], after: int) -> Iterator[Row]:
    """Every row after a version. No lock is held between pages: stored rows never change."""
    while True:
        rows = fetch(after)
        yield from rows
        if len(rows) < PAGE:
            return
        after = rows[-1].originator_version


def no_log(name: str) -> LogError:
    return LogError(
        f"There is no log at {name}.",
        "Start one with `combat new` or `combat play`, or name yours with --log.",
    )


def foreign(name: str) -> LogError:
    return LogError(
        f"{name} is not a combat log, and was left untouched.", "Name another with --log."
    )


def later_format(name: str, version: int) -> LogError:
    return LogError(
        f"{name} is in log format {version}, and this program reads up to {FORMAT}. "
        "It was left untouched.",
        "Upgrade combat to open it.",
    )
