"""The `jsonl` format: a heading, then for each fight its cover and its events as stored."""

import io
import json
import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any, Literal, TypeVar, cast

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec import Meta, Struct

from combat_es import code_pages, files, limits
from combat_es.errors import Refused
from combat_es.model.catalogue import Listed
from combat_es.model.events import FORMAT, Entry, Event
from combat_es.store.backend import later_format
from combat_es.store.chain import UNREADABLE, Chain, decode_entry, topic_of

T = TypeVar("T")

AGAIN = "Ask for a fresh copy from `combat export --format jsonl`."


class Heading(Struct, frozen=True):
    """The first line of an export."""

    combat: Literal["export"]
    format: Annotated[int, Meta(ge=1)]
    fights: Annotated[int, Meta(ge=0)]


class Cover(Struct, frozen=True):
    """Goes before a fight's events, and says how many there are and at what digest they end."""

    fight: Listed
    events: Annotated[int, Meta(ge=1)]
    digest: str


def line(value: Heading | Cover) -> bytes:
    return msgspec.json.encode(value) + b"\n"


class ExportReader:
    """An export being read, a line at a time. Exports that were joined end to end read as one."""

    def __init__(self, file: "io.BufferedReader[Any]", name: str) -> None:
        self.name = name
        self.line_number = 0
        self._lines = self._read(file)

    def covers(self) -> Iterator[Cover]:
        """Each fight's cover. Read its `events` before asking for the next."""
        for first in self._lines:
            for _ in range(self._heading(first).fights):
                yield self._decoded(_in_utf8(self._next()), Cover, "the start of a fight")

    def events(self, cover: Cover) -> Iterator[tuple[StoredEvent, Entry[Event]]]:
        """A fight's events, each checked against the hash chain."""
        chain = Chain(cover.fight.id)
        for version in range(1, cover.events + 1):
            text = self._next()
            try:
                entry = decode_entry(guessed := _in_utf8(text))
            except UNREADABLE:
                raise self.fault("This is not a whole event.") from None
            for state in _spellings(text):
                stored = StoredEvent(cover.fight.id, version, topic_of(entry.event), state)
                if chain.follow(stored):
                    break
            else:
                raise self.fault("This event was altered, or the one before it is missing.")
            yield stored, entry if state is guessed else decode_entry(state)
        if chain.digest != cover.digest:
            raise self.fault("The fight does not end at the digest that it should.")

    def fault(self, what: str) -> Refused:
        return Refused(f"{self.name}, line {self.line_number}: {what}", AGAIN)

    def not_an_export(self) -> Refused:
        return Refused(
            f"{self.name} is not a jsonl export of a combat log.",
            "Make one with `combat export --format jsonl`. A script is loaded with `combat run`.",
        )

    def _heading(self, text: bytes) -> Heading:
        if self._lines_read > 1:
            heading = self._decoded(text, Heading, "part of the export")
        else:
            try:
                heading = msgspec.json.decode(text, type=Heading)
            except UNREADABLE:
                raise self.not_an_export() from None
        if heading.format > FORMAT:
            raise later_format(self.name, heading.format)
        return heading

    def _decoded(self, text: bytes, kind: type[T], what: str) -> T:
        try:
            return msgspec.json.decode(text, type=kind)
        except UNREADABLE:
            raise self.fault(f"This is not {what}.") from None

    def _next(self) -> bytes:
        if (text := next(self._lines, None)) is None:
            raise Refused(f"{self.name} is cut short after line {self.line_number}.", AGAIN)
        return text

    def _read(self, file: "io.BufferedReader[Any]") -> Iterator[bytes]:
        """The lines that are not blank: in UTF-8, unless the file is in some code page."""
        reader = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), "surrogateescape")
        size = self._lines_read = 0
        try:
            while text := reader.readline(limits.EVENT_BYTES + 2):
                self.line_number += 1
                # A blank line counts for more, so that a flood of them ends soon too.
                size += max(len(text), 100)
                limits.at_most(limits.EXPORT_BYTES, size, f"bytes in {self.name}")
                if len(text) > limits.EVENT_BYTES + 1:
                    raise self.fault("This is too long to be an event.")
                # One that was sent by post may still have its Markdown fences.
                if (text := text.strip("\ufeff\x1a\u00a0 \t\n")) and not text.startswith("```"):
                    self._lines_read += 1
                    yield text.encode(errors="surrogateescape")
        except UnicodeError:
            raise self.not_an_export() from None
        except OSError as error:
            raise files.unreadable(self.name, error) from None
        finally:
            # The file is its opener's to close.
            with suppress(ValueError):
                reader.detach()


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[ExportReader]:
    """An export in a file, or on standard input for `-`."""
    with files.opened(path) as file:
        # Standard input may be a stream that cannot `peek`.
        buffered = io.BufferedReader(cast(io.RawIOBase, file))
        try:
            yield ExportReader(buffered, "standard input" if path == "-" else os.fspath(path))
        finally:
            buffered.detach()


def _in_utf8(text: bytes) -> bytes:
    """A line in UTF-8, going by a guess if it is in a code page."""
    if _is_utf8(text):
        return text
    return text.decode(code_pages.guess(text) or "cp1252", "replace").encode()


def _is_utf8(text: bytes) -> bool:
    with suppress(UnicodeError):
        text.decode()
        return True
    return False


def _spellings(text: bytes) -> Iterator[bytes]:
    """What a line may have been before a tool changed its encoding, spacing or accents.

    The digest tells which is right, so no guess is trusted.
    """
    recoded = (text.decode(encoding, "replace").encode() for encoding in code_pages.NAMES)
    for candidate in (text,) if _is_utf8(text) else recoded:
        yield candidate
        with suppress(*UNREADABLE):
            compact = msgspec.json.encode(msgspec.json.decode(candidate))
            yield compact
            yield unicodedata.normalize("NFC", compact.decode()).encode()
