"""One fight's events, kept folded in memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from uuid import UUID

from eventsourcing.persistence import EventStore, StoredEvent

from combat_es import limits
from combat_es.errors import Damaged, Refused
from combat_es.model.events import Entry, Event
from combat_es.model.fold import Fold
from combat_es.store.backend import PAGE, RESCUE, Stored
from combat_es.store.chain import UNREADABLE, BrokenLink, Chain, DomainEvent, decode_entry
from combat_es.store.stream_recorder import StreamRecorder
from combat_es.store.unit_of_work import UnitOfWork

UNFOLDABLE = (LookupError, ValueError)
"""What the fold raises for an event that cannot come next."""

_FAULTS = (BrokenLink, *UNREADABLE, *UNFOLDABLE)


class Stream:
    """One fight's events and their fold. It loads when first needed; `catch_up` updates it.

    Loading trusts any event that makes sense, and decodes the rows directly for speed. Writing
    and salvaging go through an `EventStore`, whose mapper checks the whole hash chain.
    """

    def __init__(
        self, unit_of_work: UnitOfWork, id: UUID, name: Callable[[], str], *, is_new: bool
    ) -> None:
        self.unit_of_work, self.id, self._name = unit_of_work, id, name
        self._is_new = is_new
        self._version: int | None = None
        self._damage: Damaged | None = None
        self._unload()

    def _unload(self) -> None:
        self._fold: Fold | None = None
        self._digest: str | None = None
        self._checked: Chain | None = None
        self._opening: list[Stored] = []
        """The first page of events, so that checking a usual fight need not read it again."""

    @property
    def fold(self) -> Fold:
        return self._fold or self._advance(until=self._version)

    @property
    def digest(self) -> str:
        """The digest of the last event that has been read or appended."""
        if self._digest is None:
            _ = self.fold
        return self._digest or ""

    @property
    def version(self) -> int:
        """How many events have been read or appended."""
        if self._digest is None:
            _ = self.fold
        return self._version or 0

    def end(self) -> tuple[int, str]:
        """The `version` and the `digest`. A fight that was not loaded is not kept in memory."""
        if self._digest is None:
            digest = self.digest
            self._unload()
            self._digest = digest
        return self.version, self.digest

    def catch_up(self) -> bool:
        """Fold what others have stored since, and say whether there was any."""
        seen = self._version
        self._advance(until=seen if self._damage else None)
        return self._version != (seen or 0)

    def fall_back(self, version: int) -> None:
        if self._version is None or self._version >= version:
            self._version = version
            self._unload()

    def entries(self) -> Iterator[Entry[Event]]:
        """Every event up to the last one seen, read afresh."""
        return (decode_entry(stored.state) for stored in self._read(0, self.version))

    def sound_events(self) -> Iterator[Stored]:
        """Every event up to the last one seen, as stored. Raises `Damaged` at a broken link."""
        for page in self._checked_pages(Chain(self.id), self.version):
            yield from page

    def salvage(self) -> Damaged | None:
        """Check the whole fight, and return any damage. If so, keep to the whole steps before it.

        It keeps no events in memory, so a whole log can be checked and exported fight by fight.
        """
        if self._damage:
            return self._damage
        whole, digest = 0, ""
        try:
            for event in self._step_ends():
                whole, digest = event.originator_version, event.entry.digest
        except Damaged as damage:
            if not whole:
                raise
            self._damage = damage
        if self._damage or self._version != whole:
            self._unload()
        self._version, self._digest = whole, digest
        return self._damage

    def _step_ends(self) -> Iterator[DomainEvent]:
        """Check and fold from the start, giving each event after which no step is half there."""
        fold, chain, version = Fold(), Chain(self.id), 0
        store = self._event_store(chain)
        try:
            while True:
                start = version
                for event in store.get(self.id, gt=version, limit=PAGE):
                    assert isinstance(event, DomainEvent)
                    fold.apply(event.entry)
                    version += 1
                    if fold.is_whole:
                        yield event
                if version == start:
                    break
        except _FAULTS as error:
            raise self._damaged(version + 1, error) from error
        self._check_whole(fold, version)

    def append(self, events: Iterable[Event]) -> None:
        """Add events. Raises `MovedOn`, when the batch ends, if someone else got in first."""
        fold, chain = self.fold, self.checked()
        store = self._event_store(chain)
        at, by = datetime.now(UTC).replace(microsecond=0), self.unit_of_work.author
        with self.unit_of_work.batch():
            try:
                for event in events:
                    store.put([chain.next_event(at, by, event)])
                    fold.apply(Entry(chain.digest, at, by, event))
                    self._version, self._digest = chain.version, chain.digest
            except BaseException:
                self._unload()
                raise
            if chain.size > limits.FIGHT_BYTES:
                raise Refused(
                    f"The fight is too large: the limit is {limits.FIGHT_BYTES:,} bytes.",
                    "Go on in a new one, with `combat new NAME from=FIGHT keep=SIDE`.",
                )

    def extend(self, events: Sequence[StoredEvent]) -> None:
        """Append events that got their digests in another log, and are known to follow on."""
        with self.unit_of_work.batch():
            for stored in events:
                self.unit_of_work.stage(self, stored)
                self._version = stored.originator_version
            self._unload()

    def checked(self) -> Chain:
        """The end of the chain, once every link has been checked."""
        if self._damage:
            raise self._damage
        version = self.version
        chain = self._checked = self._checked or Chain(self.id)
        self._check(chain, self._opening[chain.version :])
        if chain.version < version:
            deque(self._checked_pages(chain, version), maxlen=0)
        return chain

    def _event_store(self, chain: Chain) -> EventStore[UUID]:
        return EventStore(chain, StreamRecorder(self.unit_of_work, self))

    def _advance(self, until: int | None) -> Fold:
        """Fold the events after those that are loaded, up to a version or to the end."""
        fold, version = (self._fold, self._version or 0) if self._fold else (Fold(), 0)
        apply, opening, entry = fold.apply, self._opening, None
        try:
            for stored in self._read(version, until):
                try:
                    if stored.originator_version != version + 1:
                        raise BrokenLink(is_there=False)
                    apply(entry := decode_entry(stored.state))
                except _FAULTS as error:
                    raise self._damaged(version + 1, error) from error
                if version < PAGE and version == len(opening):
                    opening.append(stored)
                version += 1
            if version or not self._is_new:
                self._check_whole(fold, version)
        except BaseException:
            self._unload()
            raise
        self._fold, self._version = fold, version
        self._digest = entry.digest if entry else self._digest or ""
        return fold

    def _read(self, after: int, until: int | None) -> Iterable[Stored]:
        events = self.unit_of_work.read(self, after)
        return events if until is None else islice(events, until - after)

    def _check(self, chain: Chain, events: Sequence[Stored]) -> None:
        try:
            chain.check(events)
        except BrokenLink as error:
            raise self._damaged(chain.version + 1, error) from None

    def _checked_pages(self, chain: Chain, version: int) -> Iterator[list[Stored]]:
        """The events from the chain's end up to a version, checked a page at a time."""
        rows = iter(self._read(chain.version, version))
        while page := list(islice(rows, PAGE)):
            self._check(chain, page)
            yield page
        if chain.version < version:
            raise self._damaged(chain.version + 1)

    def _check_whole(self, fold: Fold, version: int) -> None:
        if not fold.is_whole:
            raise self._damaged(version + 1)

    def _damaged(self, version: int, error: Exception | None = None) -> Damaged:
        """The refusal for an event that raised an error, or with no error for a missing one."""
        try:
            # If the file itself is broken, that is the thing to say.
            deque(self.unit_of_work.database.read(self.id, version), maxlen=0)
        except Damaged as broken_file:
            return broken_file
        if isinstance(error, BrokenLink | None):
            how = "is not as it was stored" if error and error.is_there else "is missing"
        elif isinstance(error, UNREADABLE):
            how = "cannot be read"
        else:
            how = "does not follow from those before it"
        log = self.unit_of_work.database.name
        return Damaged(f'"{self._name()}" in {log} is damaged: event {version} {how}.', RESCUE)
