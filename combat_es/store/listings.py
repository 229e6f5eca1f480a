"""The catalogue's stream. Damage to it must lock nobody out, so it is read past any bad event."""

from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from uuid import UUID

import msgspec

from combat_es.errors import Damaged
from combat_es.model.catalogue import CATALOGUE_ID, Catalogue, Listed
from combat_es.model.events import Declared, Entry
from combat_es.model.lines import FightLine
from combat_es.spelling import folded
from combat_es.store.chain import UNREADABLE, Chain, digest_of
from combat_es.store.journal import Journal
from combat_es.store.stream import decode_entry

_decode = msgspec.json.Decoder(Entry[Listed]).decode


class Listings:
    """A fight whose listing was lost is listed under the name on its `fight` line."""

    id = CATALOGUE_ID

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.fall_back(0)

    def fall_back(self, version: int) -> None:
        self._fold: Catalogue | None = None
        self._version, self._digest = 0, ""
        self._names: set[str] | None = None
        self._broken_file: Damaged | None = None

    @property
    def fold(self) -> Catalogue:
        return self._fold or self.catch_up()

    def catch_up(self) -> Catalogue:
        fold = self._fold = self._fold or Catalogue()
        try:
            if not self._advance(fold):
                self._find_unlisted(fold)
        except BaseException:
            self.fall_back(0)
            raise
        return fold

    def is_taken(self, name: str) -> bool:
        fights = self.fold.fights
        if self._names is None:
            self._names = {folded(each.name) for each in fights.values()}
        return folded(name) in self._names

    def append(self, listing: Listed) -> None:
        fold = self.fold
        if self._broken_file:
            raise self._broken_file
        at, by = datetime.now(UTC).replace(microsecond=0), self.journal.author
        chain = Chain(self.id, self._version, self._digest)
        with self.journal.batch():
            self.journal.stage(self, chain.seal(at, by, listing))
            self._version, self._digest = chain.version, chain.digest
            if self._names is not None and listing.id not in fold.fights:
                self._names.add(folded(listing.name))
            else:
                self._names = None
            fold.apply(Entry(chain.digest, at, by, listing))

    def _advance(self, fold: Catalogue) -> bool:
        """Read the news, and say whether all of it was there."""
        is_whole, last = True, None
        try:
            for last in self.journal.read(self, self._version):
                is_whole &= last.originator_version == self._version + 1
                self._version = last.originator_version
                try:
                    fold.apply(_decode(last.state))
                except UNREADABLE:
                    is_whole = False
        except Damaged as damage:
            is_whole, self._broken_file = self._broken_file is not None, damage
        if last:
            self._digest, self._names = digest_of(last), None
        return is_whole

    def _find_unlisted(self, fold: Catalogue) -> None:
        ids = [id for id in self.journal.database.stream_ids() if id != self.id]
        found = {id: each for id in ids if (each := fold.fights.get(id) or self._opening(id))}
        if self._broken_file and not (found or fold.fights):
            raise self._broken_file
        fold.fights = found | fold.fights

    def _opening(self, id: UUID) -> Listed | None:
        with suppress(Damaged, *UNREADABLE):
            for stored in islice(self.journal.database.read(id, 0), 2):
                match decode_entry(stored.state):
                    case Entry(at=at, event=Declared(line=FightLine(name=name, rules=rules))):
                        return Listed(id, name, rules, at.date().isoformat(), has_rulings=True)
        return None
