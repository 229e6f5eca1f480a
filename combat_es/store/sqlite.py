"""A log in one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import UUID

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from combat_es.errors import Damaged, LogError, MovedOn
from combat_es.model.events import FORMAT

APPLICATION_ID = int.from_bytes(b"CMBT", "big")
PATIENCE = 30
"""How many seconds to wait for another writer."""

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'a combat log is append-only'); END"
_GUARDS = (
    f"CREATE TRIGGER no_update BEFORE UPDATE ON stored_events {_REFUSE}",
    f"CREATE TRIGGER no_delete BEFORE DELETE ON stored_events {_REFUSE}",
    # REPLACE deletes a row without firing the trigger above.
    "CREATE TRIGGER no_replace BEFORE INSERT ON stored_events WHEN EXISTS (SELECT 1 FROM "
    "stored_events WHERE originator_id = NEW.originator_id AND "
    f"originator_version = NEW.originator_version) {_REFUSE}",
    "CREATE VIEW events AS SELECT originator_id AS stream, originator_version AS version, topic, "
    "CAST(state AS TEXT) AS json FROM stored_events",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class SQLiteFile:
    """With `create`, a missing file is made at the first write, so a refusal leaves none behind."""

    is_shared = False

    def __init__(self, location: str | os.PathLike[str], *, create: bool) -> None:
        self.name = os.fspath(location)
        self.path = Path(location).expanduser().resolve()
        # The datastore connects only when first used.
        self._datastore = SQLiteDatastore(
            self.path.as_uri(), lock_timeout=PATIENCE, originator_id_type="text"
        )
        self._recorder = SQLiteApplicationRecorder(self._datastore)
        self._exists = False
        with self._translated():
            if not self._is_there() and not create:
                raise LogError(
                    f"There is no log at {self.name}.",
                    "Start one with `combat new` or `combat play`, or name yours with --log.",
                )

    def read(self, stream: UUID, after: int) -> Sequence[StoredEvent]:
        with self._translated():
            return self._recorder.select_events(stream, gt=after) if self._is_there() else ()

    def last(self, stream: UUID) -> StoredEvent | None:
        with self._translated():
            if not self._is_there():
                return None
            return next(iter(self._recorder.select_events(stream, desc=True, limit=1)), None)

    def append(self, events: Sequence[StoredEvent]) -> None:
        with self._translated():
            if not self._is_there():
                self._create()
            try:
                self._recorder.insert_events(events)
            except IntegrityError:
                raise MovedOn from None

    def close(self) -> None:
        self._datastore.close()

    def _is_there(self) -> bool:
        """Whether the file holds a log yet. Someone else's file is refused without a write."""
        if self._exists or not self.path.exists():
            return self._exists
        if not self.path.is_file():
            raise LogError(f"{self.name} is not a file.", "Name the log's file with --log.")
        with self.path.open("rb") as file:
            header = file.read(100)
        is_ours = header[68:72] == APPLICATION_ID.to_bytes(4, "big")
        if header and not is_ours:
            raise self._foreign()
        if is_ours:
            self._connect()
        return self._exists

    def _foreign(self) -> LogError:
        return LogError(
            f"{self.name} is not a combat log, and was left untouched.", "Name another with --log."
        )

    def _connect(self) -> None:
        with closing(sqlite3.connect(self.path, timeout=PATIENCE)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise later_format(self.name, version)
            # A creation that was cut off has just been rolled back, leaving no version.
            if version:
                self._turn_on_wal(connection)
                self._recorder.max_notification_id()
                self._exists = True

    def _turn_on_wal(self, connection: sqlite3.Connection) -> None:
        """Changing the journal mode does not wait for a lock as other statements do."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
            else:
                return

    def _create(self) -> None:
        if not self.path.parent.is_dir():
            raise LogError(f"There is no folder {self.path.parent} to make the log in.")
        connection = sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)
        with closing(connection):
            connection.execute("BEGIN IMMEDIATE")
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in (*self._recorder.create_table_statements, *_GUARDS):
                    connection.execute(statement)
            connection.execute("COMMIT")
        if not self._is_there():
            raise self._foreign()

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, PersistenceError, OSError) as error:
            if "malformed" in str(error) or "not a database" in str(error):
                raise Damaged(f"The log {self.name} is damaged: {error}.") from error
            raise LogError(f"The log {self.name} cannot be used: {error}.") from error


def later_format(name: str, version: int) -> LogError:
    return LogError(
        f"{name} is in log format {version}, and this program reads up to {FORMAT}. "
        "It was left untouched.",
        "Upgrade combat to open it.",
    )
