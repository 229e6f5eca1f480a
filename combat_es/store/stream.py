"""One fight's events, kept folded in memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from uuid import UUID

import msgspec
from eventsourcing.persistence import StoredEvent

from combat_es import limits
from combat_es.errors import Damaged, Refused
from combat_es.model.events import Entry, Event
from combat_es.model.fold import Fold
from combat_es.store.chain import UNREADABLE, Chain
from combat_es.store.database import PAGE, RESCUE, Stored
from combat_es.store.unit_of_work import UnitOfWork

decode_entry = msgspec.json.Decoder(Entry[Event]).decode

UNFOLDABLE = (LookupError, ValueError)
"""What the fold raises for an event that cannot come next."""


class Stream:
    """It is read when first needed, and only `catch_up` ever shows it what others have stored.

    Reading trusts any event that makes sense. Writing first checks the whole chain.
    """

    def __init__(
        self, journal: UnitOfWork, id: UUID, name: Callable[[], str], *, is_new: bool
    ) -> None:
        self.journal, self.id, self._name = journal, id, name
        self._is_new = is_new
        self._version: int | None = None
        self._damage: Damaged | None = None
        self._unload()

    def _unload(self) -> None:
        self._fold: Fold | None = None
        self._digest, self._bytes = "", 0
        self._checked: Chain | None = None
        self._opening: list[Stored] = []
        """The first page of events, so that checking a usual fight need not read it again."""

    @property
    def fold(self) -> Fold:
        return self._fold or self._advance(until=self._version)

    @property
    def digest(self) -> str:
        _ = self.fold
        return self._digest

    @property
    def version(self) -> int:
        """How many events have been read or appended."""
        _ = self.fold
        return self._version or 0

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
        return self._following(Chain(self.id), self.version)

    def salvage(self) -> Damaged | None:
        """Hold, for good, only the whole steps that come before any damage, and return that."""
        if self._damage:
            return self._damage
        fold, whole = Fold(), 0
        try:
            for whole_so_far in self._folding(fold):
                whole = whole_so_far
        except Damaged as damage:
            if not whole:
                raise
            self._damage = damage
        if self._damage or self._version != whole:
            self._version = whole
            self._unload()
        return self._damage

    def _folding(self, fold: Fold) -> Iterator[int]:
        """Check and fold from the start, giving each version at which no step is half there."""
        version = 0
        for version, stored in enumerate(self._following(Chain(self.id), None), 1):
            self._apply(fold, version, stored)
            if fold.is_whole:
                yield version
        self._check_whole(fold, version)

    def append(self, events: Iterable[Event]) -> None:
        """Raises `MovedOn`, when its batch ends, if someone else has appended meanwhile."""
        fold, chain = self.fold, self.checked()
        at, by = datetime.now(UTC).replace(microsecond=0), self.journal.author
        with self.journal.batch():
            try:
                for event in events:
                    stored = chain.seal(at, by, event)
                    self.journal.stage(self, stored)
                    fold.apply(Entry(chain.digest, at, by, event))
                    self._version, self._digest = chain.version, chain.digest
                    self._bytes += len(stored.state)
            except BaseException:
                self._unload()
                raise
            if self._bytes > limits.FIGHT_BYTES:
                raise Refused(
                    f"The fight is too large: the limit is {limits.FIGHT_BYTES:,} bytes.",
                    "Go on in a new one, with `combat new NAME from=FIGHT keep=SIDE`.",
                )

    def extend(self, events: Sequence[StoredEvent]) -> None:
        """Append events that were sealed elsewhere, and are known to follow on."""
        with self.journal.batch():
            for stored in events:
                self.journal.stage(self, stored)
                self._version = stored.originator_version
            self._unload()

    def checked(self) -> Chain:
        """The end of the chain, once every link has been checked."""
        if self._damage:
            raise self._damage
        version = self.version
        chain = self._checked = self._checked or Chain(self.id)
        while chain.version < len(self._opening) and chain.follow(self._opening[chain.version]):
            pass
        if chain.version < version:
            deque(self._following(chain, version), maxlen=0)
        return chain

    def _advance(self, until: int | None) -> Fold:
        fold, version = (self._fold, self._version or 0) if self._fold else (Fold(), 0)
        try:
            for stored in self._read(version, until):
                version += 1
                self._digest = self._apply(fold, version, stored).digest
                self._bytes += len(stored.state)
                if len(self._opening) == version - 1 < PAGE:
                    self._opening.append(stored)
            if version or not self._is_new:
                self._check_whole(fold, version)
        except BaseException:
            self._unload()
            raise
        self._fold, self._version = fold, version
        return fold

    def _read(self, after: int, until: int | None) -> Iterable[Stored]:
        events = self.journal.read(self, after)
        return events if until is None else islice(events, until - after)

    def _following(self, chain: Chain, until: int | None) -> Iterator[Stored]:
        for stored in self._read(chain.version, until):
            if not chain.follow(stored):
                is_there = stored.originator_version == chain.version + 1
                how = "is not as it was stored" if is_there else "is missing"
                raise self._damaged(chain.version + 1, how)
            yield stored
        if until is not None and chain.version < until:
            raise self._damaged(chain.version + 1, "is missing")

    def _apply(self, fold: Fold, version: int, stored: Stored) -> Entry[Event]:
        if stored.originator_version != version:
            raise self._damaged(version, "is missing")
        try:
            entry = decode_entry(stored.state)
        except UNREADABLE as error:
            raise self._damaged(version, "cannot be read") from error
        try:
            fold.apply(entry)
        except UNFOLDABLE as error:
            raise self._damaged(version, "does not follow from those before it") from error
        return entry

    def _check_whole(self, fold: Fold, version: int) -> None:
        if not fold.is_whole:
            raise self._damaged(version + 1, "is missing")

    def _damaged(self, version: int, how: str) -> Damaged:
        try:
            # If the file itself is broken, that is the thing to say.
            deque(self.journal.database.read(self.id, version), maxlen=0)
        except Damaged as broken_file:
            return broken_file
        return Damaged(
            f'"{self._name()}" in {self.journal.database.name} is damaged: event {version} {how}.',
            RESCUE,
        )
