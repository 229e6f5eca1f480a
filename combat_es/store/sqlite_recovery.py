"""Finding events in an SQLite file that SQLite can no longer read.

A cut or a bad sector can take the pages that lead to the events and leave the events themselves.
So this looks at every page. It need not be sure of a row: the hash chain vouches for each.
The layout is that of sqlite.org/fileformat2.html.
"""

import sqlite3
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from uuid import UUID

from combat_es.store.backend import StoredRow
from combat_es.store.sqlite_connections import Connector

_TABLE_LEAF = 13
_NONSENSE = (IndexError, ValueError)


def image_of(connector: Connector) -> bytes:
    """The bytes of a database. If SQLite can give them, they include what the -wal file holds."""
    try:
        with closing(connector.open(connector.reading_mode())) as connection:
            connection.execute("PRAGMA writable_schema = ON")
            return connection.serialize()
    except (sqlite3.Error, AttributeError):
        # Opening the file in this process would drop its locks.
        program = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"
        command = [sys.executable, "-I", "-S", "-c", program, connector.path]
        return subprocess.run(command, capture_output=True, check=False).stdout


def streams_in(image: bytes) -> dict[UUID, dict[int, StoredRow]]:
    """The rows that are still there, by stream and version."""
    streams: dict[UUID, dict[int, StoredRow]] = defaultdict(dict)
    for record in _Pages(image).records():
        with suppress(*_NONSENSE):
            stream, version, topic, state = _columns(record)
            row = StoredRow(_number(version), topic.decode(), state)
            if state.endswith(b"}"):
                streams[UUID(stream.decode())].setdefault(row.originator_version, row)
    return dict(streams)


class _Pages:
    """The pages of a database's image."""

    def __init__(self, image: bytes) -> None:
        self._image = image
        size = _number(image[16:18])
        self._size = 65_536 if size == 1 else size if size >= 512 else 4_096
        # Some builds, such as Apple's, reserve a few bytes at the end of every page.
        self._usable = self._size - _number(image[20:21])

    def records(self) -> Iterator[bytes]:
        # The first page holds the schema.
        for number in range(2, len(self._image) // self._size + 2):
            page = self._page(number)
            if page and page[0] == _TABLE_LEAF:
                for pointer in range(8, min(8 + 2 * _number(page[3:5]), len(page)), 2):
                    with suppress(*_NONSENSE):
                        yield self._record(page, _number(page[pointer : pointer + 2]))

    def _page(self, number: int) -> bytes:
        start = (number - 1) * self._size
        return self._image[start : start + self._usable]

    def _record(self, page: bytes, at: int) -> bytes:
        """A cell's contents, with whatever spilled into other pages."""
        length, at = _varint(page, at)
        _rowid, at = _varint(page, at)
        if length > len(self._image):
            raise ValueError(length)
        end = at + self._kept_in_page(length)
        record, following = bytearray(page[at:end]), page[end : end + 4]
        while len(record) < length:
            page = self._page(_number(following))
            if len(page) <= 4:
                raise ValueError(following)
            following = page[:4]
            record += page[4 : 4 + length - len(record)]
        return bytes(record)

    def _kept_in_page(self, length: int) -> int:
        most, least = self._usable - 35, (self._usable - 12) * 32 // 255 - 23
        if length <= most:
            return length
        kept = least + (length - least) % (self._usable - 4)
        return kept if kept <= most else least


def _columns(record: bytes) -> Iterator[bytes]:
    start, at = _varint(record, 0)
    header_end = start
    while at < header_end:
        kind, at = _varint(record, at)
        width = (kind - 12) // 2 if kind >= 12 else (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)[kind]
        # The number 1 is stored as a kind of its own, with no bytes.
        yield b"\1" if kind == 9 else record[start : start + width]
        start += width


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for position in range(at, at + 8):
        value = value << 7 | data[position] & 0x7F
        if data[position] < 0x80:
            return value, position + 1
    raise ValueError(value)


def _number(data: bytes) -> int:
    return int.from_bytes(data, "big")
