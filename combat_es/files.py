"""Reading the text files that people bring, however they were saved."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from combat_es import limits
from combat_es.errors import Refused
from combat_es.store.open_logs import check_not_open

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that a user has named, open for reading; or standard input for `-`."""
    if path == "-":
        if not sys.stdin:
            raise Refused("Standard input is closed.", "Name a file in place of the -.")
        yield sys.stdin.buffer
        return
    try:
        check_not_open(path)
        file = Path(path).open("rb")  # noqa: SIM115 - only a failure to open it is caught
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    with file:
        yield file


def unreadable(path: str | os.PathLike[str], error: Exception) -> Refused:
    return Refused(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.")


def read_text(path: str | os.PathLike[str], limit: int = limits.FILE_BYTES) -> str:
    """The text of a file, or of standard input for `-`."""
    with opened(path) as file:
        try:
            data = file.read(limit + 1)
        except OSError as error:
            raise unreadable(path, error) from None
    limits.at_most(limit, len(data), f"bytes in {path}")
    return decoded(data, os.fspath(path))


def incoming_lines() -> Iterator[str]:
    """The lines of standard input, each as soon as it comes."""
    while sys.stdin and (data := sys.stdin.buffer.readline(limits.FILE_BYTES)):
        # In UTF-16 a newline is more than one byte, so it cannot be decoded a line at a time.
        if b"\0" in data or data.startswith(tuple(mark for mark, _ in _MARKS)):
            data += sys.stdin.buffer.read(limits.FILE_BYTES)
        yield from decoded(data, "standard input").removesuffix("\n").split("\n")


def decoded(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1252, with every kind of line end as a newline."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise Refused(
            f"{name} is not a text file.",
            "Save it as plain text in UTF-8, or from a spreadsheet as CSV.",
        )
    return with_newlines(text.lstrip("\ufeff").rstrip("\x1a"))


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return encoding
    try:
        data.decode()
    except UnicodeError:
        return "cp1252"
    return "utf-8"
