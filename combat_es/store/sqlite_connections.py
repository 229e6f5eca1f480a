"""Connecting to a log's SQLite file, in whichever way its permissions and its disk allow."""

# Importing pathlib would add a few per cent to every command.
# ruff: noqa: PTH110, PTH113, PTH116, PTH120, PTH202

import os
import re
import sqlite3
import time
from contextlib import closing, suppress

from combat_es.errors import Damaged, LogError
from combat_es.model.events import FORMAT
from combat_es.store.backend import PATIENCE, RESCUE, foreign, later_format, wrong_log

APPLICATION_ID = int.from_bytes(b"CMBT", "big")

READ_WRITE = "mode=rw"
CREATE = "mode=rwc"
READ_ONLY = "mode=ro"
IMMUTABLE = "immutable=1"
"""Reads the file alone, with no lock and no side file."""
UNLOCKED = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
"""Reads the file and its -wal file with no lock, keeping in memory what the -shm file would."""

SNAPSHOTS = (IMMUTABLE, UNLOCKED)
"""The modes in which a connection does not see later writes."""

_NO_ROOM = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL)


class Connector:
    """Opens connections to one file. `path` is absolute, and `name` is for messages."""

    def __init__(self, path: str, name: str) -> None:
        self.path, self.name = path, name
        # Four slashes begin a network share, whose name SQLite would otherwise take for a host.
        slashed = re.sub(r"^(?=\w:)", "/", path.replace(os.sep, "/"))
        escaped = re.sub(rb"[^\w/.-]", lambda byte: b"%%%02X" % byte[0][0], os.fsencode(slashed))
        self.uri = f"file://{escaped.decode()}"

    def open(self, mode: str) -> sqlite3.Connection:
        """A connection that has not yet read anything."""
        connection = sqlite3.connect(
            f"{self.uri}?{mode}",
            uri=True,
            timeout=PATIENCE,
            isolation_level=None,
            check_same_thread=False,
        )
        # On macOS a plain fsync leaves a write in the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
        if mode == UNLOCKED:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        return connection

    def reader(self) -> tuple[sqlite3.Connection, str] | None:
        """A connection to the log and its mode, or None if the file holds no log yet."""
        if not self._is_a_log():
            return None
        try:
            return self._checked(self.reading_mode())
        except sqlite3.OperationalError as error:
            # A full disk or a read-only one has no room for the -shm file.
            if _code(error) in _NO_ROOM and not self._has_wal():
                return self._checked(IMMUTABLE)
            if _code(error) == sqlite3.SQLITE_CANTOPEN and not self._has_shm():
                return self._checked(UNLOCKED)
            raise

    def reading_mode(self) -> str:
        if self.may_write():
            return READ_WRITE
        # With no -wal file, SQLite would want to make one just to read.
        return READ_ONLY if self._has_wal() else IMMUTABLE

    def may_write(self) -> bool:
        there = filter(os.path.exists, (self.path, os.path.dirname(self.path)))
        return all(os.access(path, os.W_OK) for path in there)

    def stamp(self) -> list[tuple[int, int]]:
        """The sizes and times of the file and its -wal file, which a write changes."""
        found = filter(None, map(_status, (self.path, f"{self.path}-wal")))
        return [(status.st_size, status.st_mtime_ns) for status in found]

    def broken(self) -> Damaged:
        message = f"The log {self.name} is damaged: the file is cut short or overwritten."
        return Damaged(message, RESCUE)

    def _checked(self, mode: str) -> tuple[sqlite3.Connection, str] | None:
        if mode == READ_WRITE:
            self._check_no_hard_link_is_open()
        connection = self.open(mode)
        try:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise later_format(self.name, version)
            # SQLite would pad half a page with zeros, and might then just miss some rows.
            (page_size,) = connection.execute("PRAGMA page_size").fetchone()
            if os.path.getsize(self.path) % page_size and not self._has_wal():
                raise self.broken()
            if version and mode == READ_WRITE:
                _turn_on_wal(connection)
        except BaseException:
            connection.close()
            raise
        if version:
            return connection, mode
        # A creation that was cut off has just been rolled back.
        connection.close()
        return None

    def _is_a_log(self) -> bool:
        """False if there is nothing there yet. Someone else's file is refused without a write."""
        if not _status(self.path):
            return False
        if not os.path.isfile(self.path):
            raise wrong_log(f"{self.name} is not a file.")
        if not os.access(self.path, os.R_OK):
            raise LogError(f"You do not have permission to read the log {self.name}.")
        if not os.path.getsize(self.path):
            return False
        with closing(self.open(IMMUTABLE)) as connection:
            try:
                # This lets the header of a truncated file be read.
                connection.execute("PRAGMA writable_schema = ON")
                (mark,) = connection.execute("PRAGMA application_id").fetchone()
            except sqlite3.DatabaseError:
                mark = None
        if mark != APPLICATION_ID and os.path.getsize(self.path):
            raise foreign(self.name)
        return bool(mark == APPLICATION_ID)

    def _check_no_hard_link_is_open(self) -> None:
        """Each name would get its own -wal file, and one would overwrite the other's steps."""
        if os.stat(self.path).st_nlink < 2 or self._has_shm():
            return
        with closing(self.open(READ_WRITE)) as probe:
            try:
                probe.execute("PRAGMA busy_timeout = 1000")
                probe.execute("PRAGMA locking_mode = EXCLUSIVE")
                probe.execute("PRAGMA user_version")
            except sqlite3.OperationalError as error:
                if _code(error) == sqlite3.SQLITE_BUSY and not self._has_shm():
                    raise LogError(
                        f"The log {self.name} is open elsewhere under another name, a hard link.",
                        "Use the same name everywhere, or a symbolic link.",
                    ) from None

    def _has_wal(self) -> bool:
        status = _status(f"{self.path}-wal")
        return bool(status and status.st_size)

    def _has_shm(self) -> bool:
        return os.path.exists(f"{self.path}-shm")


def _turn_on_wal(connection: sqlite3.Connection) -> None:
    """Put a log in write-ahead mode. Unlike other statements, this does not wait for a lock."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            # A new log has no side files until it is read.
            connection.execute("PRAGMA user_version").fetchall()
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return


def _status(path: str) -> os.stat_result | None:
    with suppress(FileNotFoundError, NotADirectoryError, ValueError):
        return os.stat(path)
    return None


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return error.sqlite_errorcode & 0xFF
