"""The mapper: events to hash-chained bytes, and back.

An event is stored as `{"digest":"…","at":…,"by":…,"event":{…}}`. Its digest is the SHA-256 of the
digest before it, its stream, its version, its topic and the bytes after its own digest.
"""

from datetime import UTC, datetime
from uuid import UUID

import msgspec
from eventsourcing.persistence import StoredEvent

from combat_es.model.events import BaseEvent, Entry
from combat_es.store.database import Stored

UNREADABLE = (msgspec.DecodeError, TypeError, UnicodeError, RecursionError)
"""What decoding raises when the bytes are not an event."""

_OPENING = b'{"digest":"'
_DIGEST = slice(len(_OPENING), len(_OPENING) + 64)
_REST = slice(_DIGEST.stop, None)
_encode = msgspec.json.Encoder().encode


class Chain:
    """A place in a stream's chain: after the event with this version and digest."""

    def __init__(self, stream: UUID, version: int = 0, digest: str = "") -> None:
        # Only writing and checking need it, and `show` should not wait for it.
        from hashlib import sha256

        self._sha256 = sha256
        self._stream, self._spelled = stream, str(stream)
        self.version, self.digest = version, digest

    def seal(self, at: datetime, by: str, event: BaseEvent) -> StoredEvent:
        """Make the next link."""
        topic = topic_of(event)
        rest = _encode(Entry("", at, by, event))[len(_OPENING) :]
        self.version, self.digest = self.version + 1, self._next(topic, rest)
        state = _OPENING + self.digest.encode() + rest
        return StoredEvent(self._stream, self.version, topic, state)

    def follow(self, stored: Stored) -> bool:
        """Move on to an event if it is the next link, and say whether it was."""
        state, version = _bytes(stored), self.version + 1
        digest = self._next(stored.topic, state[_REST])
        if stored.originator_version != version or not state.startswith(_OPENING + digest.encode()):
            return False
        self.version, self.digest = version, digest
        return True

    def _next(self, topic: str, rest: bytes) -> str:
        head = f"{self.digest}\n{self._spelled}\n{self.version + 1}\n{topic}\n"
        return self._sha256(head.encode() + rest).hexdigest()


def topic_of(event: BaseEvent) -> str:
    return str(event.__struct_config__.tag)


def digest_of(stored: Stored) -> str:
    return _bytes(stored)[_DIGEST].decode("ascii", "replace")


def time_of(stored: Stored) -> datetime:
    """When an event was stored; the distant past if it cannot be read."""
    try:
        at = msgspec.json.decode(_bytes(stored), type=Entry[msgspec.Raw]).at
    except UNREADABLE:
        at = datetime.min
    return at if at.tzinfo else datetime.fromtimestamp(0, UTC)


def _bytes(stored: Stored) -> bytes:
    """An edit by hand may have left text, or nothing, where bytes belong."""
    state: object = stored.state
    return state if isinstance(state, bytes) else str(state).encode()
