"""What the store needs of a database, and what the SQLite and PostgreSQL backends share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar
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
NOT_STORED = "Nothing was stored."
MAYBE_STORED = "It may or may not have been stored: look at `combat history` first."
URL_FORM = "postgresql://USER@HOST/DATABASE"

EACH_STREAM = (
    "WITH RECURSIVE streams(id) AS ("
    "SELECT (SELECT originator_id FROM {events} WHERE originator_id IS NOT NULL ORDER BY 1 LIMIT 1)"
    " UNION ALL "
    "SELECT (SELECT originator_id FROM {events} WHERE originator_id > id ORDER BY 1 LIMIT 1) "
    "FROM streams WHERE id IS NOT NULL) SELECT id FROM streams WHERE id IS NOT NULL"
)
"""SQL for the id of every stream.

It hops along the index from one stream to the next, where DISTINCT would read every event.
"""


class StoredRow(Struct, frozen=True, gc=False):
    """A `StoredEvent` as read. Building the dataclass would take longer than decoding the event."""

    originator_version: int
    topic: str
    state: bytes


Stored = StoredEvent | StoredRow
S = TypeVar("S", bound=Stored)


class Database(Protocol):
    """An append-only table of events. Every method raises `LogError` when the database fails."""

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


def paged(fetch: Callable[[int], Sequence[S]], after: int) -> Iterator[S]:
    """Every row after a version. No lock is held between pages: stored rows never change."""
    while True:
        rows = fetch(after)
        yield from rows
        if len(rows) < PAGE:
            return
        after = rows[-1].originator_version


def no_log(name: str) -> LogError:
    return LogError(f"There is no log at {name}.", "Create it, or name another.", code="no-log")


def wrong_log(message: str) -> LogError:
    return LogError(message, "Name another log.", code="wrong-log")


def foreign(name: str) -> LogError:
    return wrong_log(f"{name} is not a combat log, and was left untouched.")


def later_format(name: str, version: int) -> LogError:
    return LogError(
        f"{name} is in log format {version}, and this program reads up to {FORMAT}. "
        "It was left untouched.",
        "Upgrade combat to open it.",
    )
