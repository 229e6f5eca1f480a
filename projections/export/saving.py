"""Writing an export: whole or not at all, and never over a log."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from combat_es import Refused
from combat_es.store.open_logs import SIDE_FILES, check_not_open

_SQLITE = b"SQLite format 3\0"
_ANOTHER = "Name another file with -o, such as story.md."


def to_standard_output(chunks: Iterable[bytes]) -> None:
    """Always UTF-8, whatever the locale says, so that a pipe loses no letter."""
    sys.stdout.flush()
    for chunk in chunks:
        sys.stdout.buffer.write(chunk)
    sys.stdout.buffer.flush()


def to_file(name: str, chunks: Iterable[bytes]) -> None:
    """Writes through a temporary file beside it, so a failure leaves what was there."""
    if not name.strip():
        raise Refused("The name after -o is empty.", "Name a file, such as story.md.")
    try:
        path = Path(name).expanduser()
        check_not_open(path, _ANOTHER)
        if path.is_dir() or name.endswith(("/", os.sep)):
            raise Refused(f"{name} is a folder.", f"Name a file, such as {path / 'story.md'}.")
        if path.exists() and not path.is_file():
            # A pipe or a device cannot be replaced.
            path.write_bytes(b"".join(chunks))
            return
        path = Path(os.path.realpath(path))
        _check_not_a_log(name, path)
        if not path.parent.is_dir():
            raise Refused(f"There is no folder {Path(name).parent} to write in.", "Make it first.")
        if path.exists() and not os.access(path, os.W_OK):
            raise Refused(f"{name} is read-only.", "Name another file with -o.")
        _replace(path, chunks)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refused(f"{name} cannot be written: {cause}.", "Name another with -o.") from None


def _check_not_a_log(name: str, path: Path) -> None:
    """Going by what a file holds protects every log, under any of its names."""
    owners = [
        path.with_name(path.name[: -len(ending)])
        for ending in SIDE_FILES
        if path.name.lower().endswith(ending) and path.name.lower() != ending
    ]
    if any(map(_is_database, (path, *owners))):
        raise Refused(
            f"{name} is a log or other database, or part of one, and was left untouched.",
            _ANOTHER,
        )


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    check_not_open(path, _ANOTHER)
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    temporary = path.with_name(f".combat-{os.urandom(6).hex()}.part")
    try:
        with temporary.open("xb") as file:
            if path.exists():
                temporary.chmod(path.stat().st_mode)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
