"""A log in one SQLite file.

Only SQLite may open the file, and `open_logs` says why.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from itertools import starmap
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from combat_es.errors import Damaged, LogError, MovedOn
from combat_es.model.events import FORMAT
from combat_es.store.database import (
    EACH_STREAM,
    MAYBE_STORED,
    PAGE,
    PATIENCE,
    RESCUE,
    Row,
    foreign,
    later_format,
    no_log,
    paged,
)
from combat_es.store.open_logs import LogFiles

APPLICATION_ID = int.from_bytes(b"CMBT", "big")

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
    f"PRAGMA user_version = {FORMAT}",
)

# An edit by hand may have left a value of any type in any column.
_SELECT = (
    "SELECT originator_version, CAST(ifnull(topic, '') AS TEXT), CAST(ifnull(state, '') AS BLOB) "
    "FROM stored_events WHERE originator_id = ? AND typeof(originator_version) = 'integer'"
)
_AFTER = f"{_SELECT} AND originator_version > ? ORDER BY originator_version LIMIT {PAGE}"
_LAST = f"{_SELECT} ORDER BY originator_version DESC LIMIT 1"
_STREAMS = EACH_STREAM.format(events="stored_events")

_SHARED = "mode=rw"
_READ_ONLY = "mode=ro"
_AS_IT_LIES = "immutable=1"
"""Reads the file with no lock and no -wal or -shm file, so it leaves no trace."""

_NO_ROOM = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL)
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
    """With `create`, a missing file is made at the first write, so a refusal leaves none behind."""

    is_shared = False

    def __init__(self, name: str, *, create: bool) -> None:
        self.name = name
        self._reader: sqlite3.Connection | None = None
        self._mode = _SHARED
        try:
            self.path = Path(name).expanduser().resolve()
            self._files = LogFiles(self.path, name)
        except (OSError, RuntimeError, ValueError) as error:
            raise LogError(f"The log {name} cannot be used: {error}.") from error
        # A network share's name must not be taken for the URI's host, which SQLite refuses.
        is_share = self.path.drive.startswith("\\\\")
        self._uri = self.path.as_uri().replace("file://", "file:////" if is_share else "file://", 1)
        # The datastore connects only when first used.
        self._datastore = SQLiteDatastore(f"{self._uri}?{_SHARED}", lock_timeout=PATIENCE)
        self._recorder = SQLiteApplicationRecorder(self._datastore)
        # What can still be read of a broken file is found out when it is read.
        try:
            with suppress(Damaged), self._translated():
                if not self._connected() and not create:
                    raise no_log(name)
        except BaseException:
            self.close()
            raise

    def read(self, stream: UUID, after: int) -> Iterator[Row]:
        def fetch(version: int) -> list[Row]:
            nonlocal after
            after = version
            return list(starmap(Row, self._select(_AFTER, stream.hex, version)))

        try:
            yield from paged(fetch, after)
        except Damaged:
            rows = self._wreck.get(stream, {})
            yield from (rows[version] for version in sorted(rows) if version > after)
            raise

    def last(self, stream: UUID) -> Row | None:
        try:
            return next(starmap(Row, self._select(_LAST, stream.hex)), None)
        except Damaged:
            rows = self._wreck.get(stream)
            return rows[max(rows)] if rows else None

    def stream_ids(self) -> list[UUID]:
        try:
            return [UUID(str(id)) for (id,) in self._select(_STREAMS)]
        except (Damaged, ValueError):
            return list(self._wreck)

    def append(self, events: Sequence[StoredEvent]) -> None:
        with self._translated("Nothing was stored. "):
            self._check_writable()
            if self._reader and self._mode != _SHARED:
                # It would not see what is about to be written.
                self._reader.close()
                self._reader = None
            if not self._connected():
                self._create()
            with self._datastore.get_connection(commit=False) as connection:
                # Some builds of SQLite do not wait for the disk unless they are told to.
                connection.cursor().execute("PRAGMA synchronous = FULL")
            try:
                self._recorder.insert_events(events)
            except IntegrityError:
                raise MovedOn from None
        self._check_not_lost(MAYBE_STORED)
        self._checkpoint()

    def close(self) -> None:
        with ExitStack() as closing_last:
            closing_last.callback(self._files.release)
            if self._reader and self._files.lost():
                # The last connection to close would copy our stale write-ahead file into the log,
                # and delete the one that others now use. A read-only connection can do neither.
                with suppress(sqlite3.Error):
                    bystander = closing_last.enter_context(closing(self._open(_READ_ONLY)))
                    bystander.execute("PRAGMA user_version")
            self._datastore.close()
            if self._reader:
                self._reader.close()

    def _checkpoint(self) -> None:
        """Copy what was just stored into the log's own file, so that it needs no side file."""
        assert self._reader
        # The write is already safe on disk, and the next checkpoint makes up for this one.
        with suppress(sqlite3.Error):
            self._reader.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def _select(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with self._translated():
            reader = self._connected()
            try:
                return reader.execute(query, values).fetchall() if reader else []
            finally:
                # What a stale write-ahead file gives is out of date, or looks like damage.
                self._check_not_lost("Nothing was stored.")

    def _open(self, mode: str) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{self._uri}?{mode}",
            uri=True,
            timeout=PATIENCE,
            isolation_level=None,
            check_same_thread=False,
        )

    def _connected(self) -> sqlite3.Connection | None:
        """A connection to read with, once the file holds a log."""
        if self._reader or not self._is_ours():
            return self._reader
        try:
            self._connect(self._reading_mode())
        except sqlite3.OperationalError as error:
            # On a full disk there is no room for the -shm file, but the log can still be read.
            if error.sqlite_errorcode & 0xFF not in _NO_ROOM or self._has_wal():
                raise
            self._connect(_AS_IT_LIES)
        return self._reader

    def _connect(self, mode: str) -> None:
        if mode == _SHARED:
            self._check_no_other_name_is_open()
        reader = self._open(mode)
        try:
            (version,) = reader.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise later_format(self.name, version)
            # SQLite would pad half a page with zeros, and might then just miss some rows.
            (page_size,) = reader.execute("PRAGMA page_size").fetchone()
            if self.path.stat().st_size % page_size and not self._has_wal():
                raise self._broken()
            # A creation that was cut off has just been rolled back, leaving no version.
            if version:
                if mode == _SHARED:
                    _turn_on_wal(reader)
                    # A new log has no side files until it is read.
                    reader.execute("PRAGMA user_version").fetchall()
                self._reader, self._mode = reader, mode
                self._files.remember()
        finally:
            if not self._reader:
                reader.close()

    def _check_no_other_name_is_open(self) -> None:
        """Each hard link would get its own write-ahead file, and one would overwrite the other."""
        index = Path(f"{self.path}-shm")
        if self.path.stat().st_nlink < 2 or index.exists():
            return
        with closing(self._open(_SHARED)) as probe:
            try:
                probe.execute("PRAGMA busy_timeout = 1000")
                probe.execute("PRAGMA locking_mode = EXCLUSIVE")
                probe.execute("PRAGMA user_version")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY and not index.exists():
                    raise LogError(
                        f"The log {self.name} is open elsewhere under another name, a hard link.",
                        "Use the same name everywhere, or a symbolic link.",
                    ) from None

    def _is_ours(self) -> bool:
        """False if there is nothing there yet. Someone else's file is refused without a write."""
        if not self.path.exists():
            return False
        if not self.path.is_file():
            raise LogError(f"{self.name} is not a file.", "Name the log's file with --log.")
        if not os.access(self.path, os.R_OK):
            raise LogError(f"You do not have permission to read the log {self.name}.")
        if not self.path.stat().st_size:
            return False
        with closing(self._open(_AS_IT_LIES)) as connection:
            try:
                # This lets the header of a truncated file be read.
                connection.execute("PRAGMA writable_schema = ON")
                (mark,) = connection.execute("PRAGMA application_id").fetchone()
            except sqlite3.DatabaseError:
                mark = None
        if mark != APPLICATION_ID and self.path.stat().st_size:
            raise foreign(self.name)
        return bool(mark == APPLICATION_ID)

    def _may_write(self) -> bool:
        there = [path for path in (self.path, self.path.parent) if path.exists()]
        return all(os.access(path, os.W_OK) for path in there)

    def _reading_mode(self) -> str:
        if self._may_write():
            return _SHARED
        # Otherwise SQLite would want to make its -wal and -shm files just to read.
        return _READ_ONLY if self._has_wal() else _AS_IT_LIES

    def _has_wal(self) -> bool:
        wal = Path(f"{self.path}-wal")
        return wal.exists() and wal.stat().st_size > 0

    def _check_writable(self) -> None:
        if not self._may_write():
            what = "it is" if os.access(self.path.parent, os.W_OK) else "its folder is"
            raise LogError(
                f"The log {self.name} cannot be written: {what} read-only.",
                "Make it writable, or use a log somewhere else with --log.",
            )
        self._check_not_lost("Nothing was stored.")

    def _check_not_lost(self, outcome: str) -> None:
        """SQLite would go on writing to a file that nobody else can see, without a word."""
        if self._mode == _SHARED and (lost := self._files.lost()):
            raise LogError(
                f"{lost} was deleted, moved or replaced while the log was open.",
                f"{outcome} Start combat again.",
            )

    def _create(self) -> None:
        if not self.path.parent.is_dir():
            raise LogError(f"There is no folder {self.path.parent} to make the log in.")
        with closing(self._open("mode=rwc")) as connection:
            connection.execute("BEGIN IMMEDIATE")
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in (*self._recorder.create_table_statements, *_GUARDS):
                    connection.execute(statement)
            connection.execute("COMMIT")
        if not self._connected():
            raise foreign(self.name)

    @cached_property
    def _wreck(self) -> dict[UUID, dict[int, Row]]:
        from combat_es.store.sqlite_recovery import streams_in

        with self._translated():
            try:
                # This image, unlike the file, includes what is still in the -wal file.
                with closing(self._open(self._reading_mode())) as connection:
                    connection.execute("PRAGMA writable_schema = ON")
                    image = connection.serialize()
            except (sqlite3.Error, AttributeError):
                image = _read_elsewhere(self.path)
        return streams_in(image)

    def _broken(self) -> Damaged:
        message = f"The log {self.name} is damaged: the file is cut short or overwritten."
        return Damaged(message, RESCUE)

    @contextmanager
    def _translated(self, outcome: str = "") -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, PersistenceError, OSError, UnicodeDecodeError) as error:
            said = getattr(error, "strerror", None) or str(error)
            if isinstance(error, UnicodeDecodeError) or any(sign in said for sign in _BROKEN):
                raise self._broken() from error
            cause, hint = next((v for sign, v in _TROUBLES.items() if sign in said), (said, ""))
            message = f"The log {self.name} cannot be used: {cause}."
            raise LogError(message, f"{outcome}{hint}".strip()) from error


def _read_elsewhere(path: Path) -> bytes:
    """A file's bytes, read by another process so that this one keeps its locks."""
    import subprocess

    program = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"
    command = [sys.executable, "-I", "-S", "-c", program, str(path)]
    return subprocess.run(command, capture_output=True, check=False).stdout


def _turn_on_wal(connection: sqlite3.Connection) -> None:
    """Changing the journal mode does not wait for a lock as other statements do."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
