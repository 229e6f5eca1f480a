"""A log in one SQLite file.

Only SQLite may open the file, and `open_logs` says why.
"""

# Importing pathlib would add a few per cent to every command.
# ruff: noqa: PTH111, PTH112, PTH120

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from itertools import starmap
from typing import Any
from uuid import UUID

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from combat_es.errors import Damaged, LogError, MovedOn
from combat_es.model.events import FORMAT
from combat_es.store.backend import (
    EACH_STREAM,
    MAYBE_STORED,
    NOT_STORED,
    PAGE,
    PATIENCE,
    StoredRow,
    foreign,
    later_format,
    no_log,
    paged,
)
from combat_es.store.open_logs import LogFiles
from combat_es.store.sqlite_connections import (
    APPLICATION_ID,
    CREATE,
    READ_ONLY,
    READ_WRITE,
    SNAPSHOTS,
    Connector,
)

_SET_FORMAT = f"PRAGMA user_version = {FORMAT}"
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'a combat log is append-only'); END"
_GUARDS = (
    f"CREATE TRIGGER no_update BEFORE UPDATE ON stored_events {_REFUSE}",
    f"CREATE TRIGGER no_delete BEFORE DELETE ON stored_events {_REFUSE}",
    # REPLACE deletes a row without firing the trigger above.
    "CREATE TRIGGER no_replace BEFORE INSERT ON stored_events WHEN EXISTS (SELECT 1 FROM "
    "stored_events WHERE originator_id = NEW.originator_id AND "
    "originator_version = NEW.originator_version) OR EXISTS (SELECT 1 FROM stored_events "
    f"WHERE rowid = NEW.rowid) {_REFUSE}",
    "CREATE VIEW events AS SELECT originator_id AS stream, originator_version AS version, topic, "
    "CAST(state AS TEXT) AS json FROM stored_events",
    f"PRAGMA application_id = {APPLICATION_ID}",
    _SET_FORMAT,
)

# An edit by hand may have left a value of any type in any column.
_SELECT = (
    "SELECT originator_version, CAST(ifnull(topic, '') AS TEXT), CAST(ifnull(state, '') AS BLOB) "
    "FROM stored_events WHERE originator_id = ? AND typeof(originator_version) = 'integer'"
)
_AFTER = f"{_SELECT} AND originator_version > ? ORDER BY originator_version LIMIT {PAGE}"
_LAST = f"{_SELECT} ORDER BY originator_version DESC LIMIT 1"
_STREAMS = EACH_STREAM.format(events="stored_events")

_BROKEN = (
    "malformed",
    "not a database",
    "unsupported file format",
    "no such table",
    "no such column",
    "Could not decode",
)
_TROUBLES = {
    "full": ("the disk is full", "Free some space, then try again."),
    "I/O error": ("the disk failed, or is full", "Check its free space, then try again."),
    "locked": (
        f"another program has held it for {PATIENCE} seconds",
        "Close any database tool that has it open, then try again.",
    ),
}


class SQLiteFile:
    """A `Database` in a file. With `create`, a missing file is made at the first write."""

    is_shared = False

    def __init__(self, name: str, *, create: bool) -> None:
        self.name = name
        self._reader: sqlite3.Connection | None = None
        self._mode = READ_WRITE
        try:
            if "\0" in name:
                # Windows would cut the name short there, and make another file.
                raise ValueError("its name has a null character")
            self.path = os.path.realpath(os.path.expanduser(name))
            self._files = LogFiles(self.path, name)
        except (OSError, ValueError) as error:
            raise LogError(f"The log {name} cannot be used: {error}.") from error
        self._connector = Connector(self.path, name)
        # It connects only when first used, and always lends the same connection.
        self._datastore = SQLiteDatastore(
            f"{self._connector.uri}?{READ_WRITE}",
            lock_timeout=PATIENCE,
            pool_size=1,
            max_overflow=0,
        )
        self._recorder = SQLiteApplicationRecorder(self._datastore)
        try:
            # What can still be read of a broken file is found out when it is read.
            with suppress(Damaged), self._translated():
                if not self._connected() and not create:
                    raise no_log(name)
        except BaseException:
            self.close()
            raise

    def read(self, stream: UUID, after: int) -> Iterator[StoredRow]:
        def fetch(version: int) -> list[StoredRow]:
            nonlocal after
            after = version
            return list(starmap(StoredRow, self._select(_AFTER, stream.hex, version)))

        try:
            yield from paged(fetch, after)
        except Damaged:
            rows = self._recovered.get(stream, {})
            yield from (rows[version] for version in sorted(rows) if version > after)
            raise

    def last(self, stream: UUID) -> StoredRow | None:
        try:
            return next(starmap(StoredRow, self._select(_LAST, stream.hex)), None)
        except Damaged:
            rows = self._recovered.get(stream)
            return rows[max(rows)] if rows else None

    def stream_ids(self) -> list[UUID]:
        try:
            return [UUID(str(id)) for (id,) in self._select(_STREAMS)]
        except (Damaged, ValueError):
            return list(self._recovered)

    def append(self, events: Sequence[StoredEvent]) -> None:
        with self._translated(NOT_STORED):
            self._check_writable()
            if self._mode != READ_WRITE:
                self._disconnect()
            if not self._connected():
                self._create()
            # Not every build of SQLite waits for the disk, and on macOS fsync alone does not.
            self._run_as_writer("PRAGMA synchronous = FULL", "PRAGMA fullfsync = ON")
            self._raise_format()
            try:
                self._recorder.insert_events(events)
            except IntegrityError:
                raise MovedOn from None
        self._check_not_lost(MAYBE_STORED)
        # Once copied into the log's own file, a write survives the loss of the -wal file.
        # If this fails, the write is safe in that file until the next checkpoint.
        with suppress(sqlite3.Error, PersistenceError):
            self._run_as_writer("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        with ExitStack() as afterwards:
            afterwards.callback(self._files.release)
            if self._reader and self._files.lost():
                # The last connection to close would copy our stale -wal file into the log, and
                # delete the one that others now use. A read-only connection can do neither.
                with suppress(sqlite3.Error):
                    last = afterwards.enter_context(closing(self._connector.open(READ_ONLY)))
                    last.execute("PRAGMA user_version")
            self._datastore.close()
            if self._reader:
                self._reader.close()

    def _raise_format(self) -> None:
        """Mark an earlier log as ours, so that a program that would misread it refuses it."""
        ((version,),) = self._fetch("PRAGMA user_version", ())
        if version > FORMAT:
            raise later_format(self.name, version)
        if version < FORMAT:
            self._run_as_writer(_SET_FORMAT)

    def _run_as_writer(self, *pragmas: str) -> None:
        with self._datastore.get_connection(commit=False) as connection:
            cursor = connection.cursor()
            for pragma in pragmas:
                cursor.execute(pragma)
                cursor.fetchall()

    def _select(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with self._translated():
            while self._mode in SNAPSHOTS:
                # With no lock, a result counts only if nobody wrote while it was read.
                stamp = self._connector.stamp()
                self._disconnect()
                try:
                    rows = self._fetch(query, values)
                except (sqlite3.DatabaseError, Damaged):
                    if stamp == self._connector.stamp():
                        raise
                else:
                    if stamp == self._connector.stamp():
                        return rows
            return self._fetch(query, values)

    def _fetch(self, query: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
        reader = self._connected()
        try:
            return reader.execute(query, values).fetchall() if reader else []
        finally:
            # What a stale -wal file gives is out of date, or looks like damage.
            self._check_not_lost(NOT_STORED)

    def _connected(self) -> sqlite3.Connection | None:
        """A connection to read with, once the file holds a log."""
        if not self._reader and (opened := self._connector.reader()):
            self._reader, self._mode = opened
            if self._mode == READ_WRITE:
                self._files.remember()
        return self._reader

    def _disconnect(self) -> None:
        if self._reader:
            self._reader.close()
            self._reader = None

    def _check_writable(self) -> None:
        if not self._connector.may_write():
            what = "it is" if os.access(os.path.dirname(self.path), os.W_OK) else "its folder is"
            raise LogError(
                f"The log {self.name} cannot be written: {what} read-only.",
                "Make it writable, or use a log somewhere else.",
            )
        self._check_not_lost(NOT_STORED)

    def _check_not_lost(self, outcome: str) -> None:
        """Refuse to go on with a file that nobody else can see, as SQLite silently would."""
        if lost := self._files.lost():
            raise LogError(
                f"{lost} was deleted, moved or replaced while the log was open.",
                f"{outcome} Start combat again.",
            )

    def _create(self) -> None:
        if not os.path.isdir(folder := os.path.dirname(self.path)):
            raise LogError(f"There is no folder {folder} to make the log in.")
        with closing(self._connector.open(CREATE)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in (*self._recorder.create_table_statements, *_GUARDS):
                    connection.execute(statement)
            connection.execute("COMMIT")
        if not self._connected():
            raise foreign(self.name)

    @cached_property
    def _recovered(self) -> dict[UUID, dict[int, StoredRow]]:
        """The rows that can still be found in a broken file, by stream and version."""
        from combat_es.store.sqlite_recovery import image_of, streams_in

        with self._translated():
            return streams_in(image_of(self._connector))

    @contextmanager
    def _translated(self, outcome: str = "") -> Iterator[None]:
        """Turn the errors of SQLite and of the system into a `LogError`."""
        try:
            yield
        except (sqlite3.Error, PersistenceError, OSError, UnicodeDecodeError) as error:
            said = getattr(error, "strerror", None) or str(error)
            if isinstance(error, UnicodeDecodeError) or any(sign in said for sign in _BROKEN):
                raise self._connector.broken() from error
            cause, hint = next((v for sign, v in _TROUBLES.items() if sign in said), (said, ""))
            message = f"The log {self.name} cannot be used: {cause}."
            raise LogError(message, f"{outcome} {hint}".strip()) from error
