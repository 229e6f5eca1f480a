"""Reading the text files that people bring, however they were saved."""

import codecs
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from combat_es import limits
from combat_es.errors import Refused
from combat_es.store.open_logs import check_not_open

Warn = Callable[[str], object]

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
        file = open(path, "rb")  # noqa: PTH123, SIM115 - only a failure to open it is caught
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    with file:
        yield file


def unreadable(path: str | os.PathLike[str], error: Exception) -> Refused:
    return Refused(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.")


def read_text(
    path: str | os.PathLike[str],
    limit: int = limits.FILE_BYTES,
    *,
    encoding: str | None = None,
    warn: Warn | None = None,
) -> str:
    """The text of a file, or of standard input for `-`. See `decoded` for the options."""
    return decoded(read_bytes(path, limit), _name(path), encoding=encoding, warn=warn)


def read_bytes(path: str | os.PathLike[str], limit: int = limits.FILE_BYTES) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    with opened(path) as file:
        try:
            data = file.read(limit + 1)
        except OSError as error:
            raise unreadable(path, error) from None
    limits.at_most(limit, len(data), f"bytes in {_name(path)}")
    return data


def _name(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def incoming_lines(warn: Warn | None = None) -> Iterator[str]:
    """The lines of standard input, each as soon as it comes."""
    while sys.stdin and (data := sys.stdin.buffer.readline(limits.FILE_BYTES)):
        # In UTF-16 a newline is more than one byte, so it cannot be decoded a line at a time.
        if b"\0" in data or data.startswith(tuple(mark for mark, _ in _MARKS)):
            data += sys.stdin.buffer.read(limits.FILE_BYTES)
        yield from decoded(data, "standard input", warn=warn).removesuffix("\n").split("\n")


def decoded(
    data: bytes, name: str, *, encoding: str | None = None, warn: Warn | None = None
) -> str:
    """Bytes as text, with every kind of line end as a newline.

    With no `encoding`, UTF-8, UTF-16 and UTF-32 are recognised. Anything else is a guess, which
    `warn` is told of.
    """
    text = _as_told(data, name, encoding) if encoding else _as_found(data, name, warn)
    if text is None or "\0" in text:
        raise Refused(
            f"{name} is not a text file.",
            "Save it as plain text in UTF-8, or from a spreadsheet as CSV.",
        )
    return with_newlines(text.lstrip("\ufeff").rstrip("\x1a"))


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _as_told(data: bytes, name: str, encoding: str) -> str:
    try:
        text = data.decode(encoding)
        # A few of Python's codecs can give half a character, which could not be stored.
        text.encode()
    except UnicodeError:
        message = f"{name} is not in the encoding {encoding}."
        raise Refused(message, "Name another, or none.", code="wrong-encoding") from None
    except (LookupError, ValueError):
        hint = "Some usual ones are utf-8, cp1252, cp1250, cp1251 and mac-roman."
        raise Refused(f'There is no encoding called "{encoding}".', hint) from None
    return text


def _as_found(data: bytes, name: str, warn: Warn | None) -> str | None:
    wide = _wide_encoding(data)
    try:
        return data.decode(wide or "utf-8")
    except UnicodeError:
        if wide or b"\0" in data:
            return None
    from combat_es import code_pages

    if not (guess := code_pages.guess(data)):
        return None
    if warn:
        warn(
            f"{name} is not in UTF-8, so it was read as {code_pages.NAMES[guess]}, which gives "
            f"{code_pages.sample(data, guess)}. If that is wrong, save it as UTF-8, or name its "
            "encoding, as in --encoding cp1250."
        )
    return data.decode(guess)


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, known by a byte-order mark or by every other byte being zero."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return encoding
    return None
