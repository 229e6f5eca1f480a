"""The guard that keeps this process from opening the files of a log that it has open.

On POSIX, closing any handle on a file drops all of the process's locks on it. Another process then
takes itself for the log's last user and deletes the write-ahead file, where later steps would go.
So whatever opens a path that a user has named calls `check_not_open` first.
"""

# Importing pathlib would add a few per cent to every command.
# ruff: noqa: PTH116

import os
from threading import Lock
from weakref import WeakSet

from combat_es.errors import Refused
from combat_es.store.backend import wrong_log

SIDE_FILES = ("-wal", "-shm", "-journal")
"""What SQLite adds to a database's name, for the files that it keeps beside it."""

Identity = tuple[int, int] | str


class LogFiles:
    """The file of one SQLite log and its side files. They are guarded until `release`."""

    def __init__(self, path: str, name: str) -> None:
        self.path, self.name = path, name
        self._paths = {suffix: f"{path}{suffix}" for suffix in ("", *SIDE_FILES)}
        self._in_use: dict[str, Identity] = {}
        with _lock:
            for other in _open:
                if not self._is_same_log(other) and any(map(other.includes, self._paths.values())):
                    raise wrong_log(
                        f"{name} cannot be opened: it shares a file with the log {other.name}."
                    )
            _open.add(self)

    def release(self) -> None:
        with _lock:
            _open.discard(self)
        self._in_use = {}

    def remember(self) -> None:
        """Note which files a connection has just opened, for `lost`."""
        found = {suffix: _identity(self._paths[suffix]) for suffix in ("", "-wal", "-shm")}
        self._in_use = {suffix: identity for suffix, identity in found.items() if identity}

    def lost(self) -> str | None:
        """The name of a file that has been deleted, moved or replaced since `remember`."""
        for suffix, identity in self._in_use.items():
            if _identity(self._paths[suffix]) != identity:
                return f"{self.name}{suffix}"
        return None

    def includes(self, path: str | os.PathLike[str]) -> bool:
        """Whether a path leads to one of these files, or to where one would be made."""
        if identity := _identity(path):
            return identity in (*self._in_use.values(), *map(_identity, self._paths.values()))
        folder, name = os.path.split(os.path.realpath(path))
        own_folder, own_name = os.path.split(self.path)
        # Many file systems ignore case, and no side file is there to ask.
        names = [f"{own_name}{suffix}".casefold() for suffix in SIDE_FILES]
        is_named = name == own_name or name.casefold() in names
        return is_named and _identity(folder) == _identity(own_folder)

    def _is_same_log(self, other: "LogFiles") -> bool:
        """Whether both share one write-ahead file, which two hard links do not."""
        wal = _identity(self._paths["-wal"])
        return self.path == other.path or bool(wal and wal == _identity(other._paths["-wal"]))


_open: WeakSet[LogFiles] = WeakSet()
_lock = Lock()


def check_not_open(path: str | os.PathLike[str], hint: str = "Name another file.") -> None:
    """Refuse a path that leads, by any name, to an open log or one of its side files."""
    with _lock:
        if any(log.includes(path) for log in _open):
            raise Refused(
                f"{os.fspath(path)} is a log that is open, or part of one, and was left untouched.",
                hint,
            )


def _identity(path: str | os.PathLike[str]) -> Identity | None:
    """What tells a file from all others, found without opening it. None if there is no file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    # Some network drives do not number their files.
    if not status.st_ino:
        return os.path.normcase(os.path.realpath(path))
    return status.st_dev, status.st_ino
