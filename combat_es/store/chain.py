"""The mapper: events to hash-chained bytes, and back.

An event is stored as `{"digest":"…","at":…,"by":…,"event":{…}}`. Its digest is the SHA-256 of the
digest before it, its stream, its version, its topic and the bytes after its own digest.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from uuid import UUID

import msgspec
from eventsourcing.persistence import StoredEvent

from combat_es.model.events import BaseEvent, Entry

_OPENING = b'{"digest":"'
_DIGEST = slice(len(_OPENING), len(_OPENING) + 64)
_encode = msgspec.json.Encoder().encode


def link(previous: str, stream: UUID, version: int, topic: str, rest: bytes) -> str:
    from hashlib import sha256

    return sha256(f"{previous}\n{stream}\n{version}\n{topic}\n".encode() + rest).hexdigest()


def seal(
    previous: str, stream: UUID, version: int, at: datetime, by: str, event: BaseEvent
) -> StoredEvent:
    topic = str(event.__struct_config__.tag)
    rest = _encode(Entry("", at, by, event))[len(_OPENING) :]
    digest = link(previous, stream, version, topic, rest)
    return StoredEvent(stream, version, topic, _OPENING + digest.encode() + rest)


def digest_of(stored: StoredEvent) -> str:
    return _bytes(stored)[_DIGEST].decode("ascii", "replace")


def time_of(stored: StoredEvent) -> datetime:
    """When an event was stored; the distant past if it cannot be read."""
    try:
        return msgspec.json.decode(_bytes(stored), type=Entry[msgspec.Raw]).at
    except msgspec.DecodeError:
        return datetime.fromtimestamp(0, UTC)


def first_break(stream: UUID, events: Iterable[StoredEvent]) -> int | None:
    """The version of the first event that is missing, or is not what was stored."""
    previous = ""
    for version, stored in enumerate(events, 1):
        state = _bytes(stored)
        previous = link(previous, stream, version, stored.topic, state[_DIGEST.stop :])
        if stored.originator_version != version or not state.startswith(
            _OPENING + previous.encode()
        ):
            return version
    return None


def _bytes(stored: StoredEvent) -> bytes:
    """An edit by hand may have left text, or nothing, where bytes belong."""
    state: object = stored.state
    return state if isinstance(state, bytes) else str(state).encode()
