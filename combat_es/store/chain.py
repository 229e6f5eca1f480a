"""The hash chain, as the `eventsourcing` mapper between events and their stored bytes.

An event is stored as `{"digest":"…","at":…,"by":…,"event":{…}}`. Its digest is the SHA-256 of the
digest before it, its stream, its version, its topic and the bytes after its own digest.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, cast
from uuid import UUID

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import Mapper, StoredEvent, Transcoder

from combat_es.model.events import BaseEvent, Entry, Event
from combat_es.store.backend import Stored
from combat_es.store.hashing import sha256_for

UNREADABLE = (msgspec.DecodeError, TypeError, UnicodeError, RecursionError)
"""What decoding raises when the bytes are not an event."""

decode_entry = msgspec.json.Decoder(Entry[Event]).decode

_OPENING = b'{"digest":"'
_DIGEST = slice(len(_OPENING), len(_OPENING) + 64)


class DomainEvent(msgspec.Struct, frozen=True, gc=False):
    """An entry with its stream and version, as an `EventStore` takes and gives it."""

    originator_id: UUID
    originator_version: int
    entry: Entry[Any]


class BrokenLink(Exception):
    """A stored event is not the next in its chain. If not `is_there`, the next one is missing."""

    def __init__(self, *, is_there: bool) -> None:
        self.is_there = is_there


class EntryTranscoder(Transcoder):
    """Turns an entry into compact JSON, and a fight's JSON back into an entry."""

    def encode(self, obj: Any) -> bytes:
        return msgspec.json.encode(obj)

    def decode(self, data: bytes) -> Entry[Event]:
        return decode_entry(data)


class Chain(Mapper[UUID]):
    """Maps one stream's events in order, adding each one's digest or checking it.

    `version` and `digest` are those of the last event mapped, and `size` counts their bytes.
    """

    def __init__(self, stream: UUID, version: int = 0, digest: str = "") -> None:
        super().__init__(EntryTranscoder())
        self._stream = stream
        # What is hashed, with gaps for the last digest, the version, the topic and the rest.
        self._template = b"%%b\n%b\n%%d\n%%b\n%%b" % str(stream).encode()
        self.version, self.digest, self.size = version, digest, 0

    def next_event(self, at: datetime, by: str, event: BaseEvent) -> DomainEvent:
        """An event with the next version. It gets its digest when it is mapped."""
        return DomainEvent(self._stream, self.version + 1, Entry("", at, by, event))

    def to_stored_event(self, domain_event: DomainEventProtocol[UUID]) -> StoredEvent:
        assert isinstance(domain_event, DomainEvent)
        version, topic = domain_event.originator_version, topic_of(domain_event.entry.event)
        assert version == self.version + 1, "events are mapped in order"
        rest = self.transcoder.encode(domain_event.entry)[len(_OPENING) :]
        hashed = self._template % (self.digest.encode(), version, topic.encode(), rest)
        self.version, self.digest = version, sha256_for(1)(hashed).hexdigest()
        state = _OPENING + self.digest.encode() + rest
        self.size += len(state)
        return StoredEvent(self._stream, version, topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> DomainEvent:
        """Raises `BrokenLink`, or one of `UNREADABLE`."""
        self.check((stored_event,))
        return DomainEvent(self._stream, self.version, self.transcoder.decode(stored_event.state))

    def check(self, events: Sequence[Stored]) -> None:
        """Move past events without decoding them. Raises `BrokenLink` at one that is not next."""
        # Every write waits for this loop to cover its fight, so it works on local variables.
        sha256, template, end = sha256_for(len(events)), self._template, _DIGEST.stop
        version, digest, size = self.version, self.digest.encode(), self.size
        try:
            for stored in events:
                state, number = stored.state, stored.originator_version
                link = template % (digest, number, stored.topic.encode(), state[end:])
                found = sha256(link).hexdigest().encode()
                if number != version + 1 or state[:end] != _OPENING + found:
                    raise BrokenLink(is_there=number == version + 1)
                version, digest, size = number, found, size + len(state)
        finally:
            self.version, self.digest, self.size = version, digest.decode(), size

    def follow(self, stored: Stored) -> bool:
        """Move past an event if it is the next link, and say whether it was."""
        try:
            self.check((stored,))
        except BrokenLink:
            return False
        return True


def topic_of(event: BaseEvent) -> str:
    return cast(str, event.__struct_config__.tag)


def digest_of(stored: Stored) -> str:
    return stored.state[_DIGEST].decode("ascii", "replace")


def time_of(stored: Stored) -> datetime:
    """When an event was stored; the distant past if it cannot be read."""
    try:
        at = msgspec.json.decode(stored.state, type=Entry[msgspec.Raw]).at
    except UNREADABLE:
        at = datetime.min
    return at if at.tzinfo else datetime.fromtimestamp(0, UTC)
