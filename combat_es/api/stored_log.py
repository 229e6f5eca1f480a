"""The part of a log that its fights rely on: the list of fights, and all-or-nothing writes."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from combat_es import limits
from combat_es.errors import LogError, MovedOn, NoFight, Refused
from combat_es.model.catalogue import Listed
from combat_es.spelling import find, folded
from combat_es.store.catalogue import CatalogueStream
from combat_es.store.unit_of_work import UnitOfWork

T = TypeVar("T")

ATTEMPTS = 200
"""How often a write starts over because another writer got in first."""


class StoredLog:
    """A log's storage and its list of fights. `Log` adds opening, starting and running them."""

    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self.unit_of_work = unit_of_work
        self.catalogue = CatalogueStream(unit_of_work)

    @property
    def author(self) -> str:
        """The name that goes on what is written next, unless the write's actor has one."""
        return self.unit_of_work.author

    @author.setter
    def author(self, name: str) -> None:
        self.unit_of_work.author = author_name(name)

    def fights(self) -> list[Listed]:
        """Every fight, archived or not, in the order they were started."""
        return list(self.catalogue.search().fights.values())

    def listing(self, name: str | None = None) -> Listed:
        """A fight's listing, found as `Log.fight` finds it."""
        try:
            return self._among(self.catalogue.catch_up().fights.values(), name)
        except LogError:
            raise
        except Refused:
            # Only now is it worth looking for a fight whose listing was lost.
            return self._among(self.fights(), name)

    def _among(self, listings: Iterable[Listed], name: str | None) -> Listed:
        fights = {str(each.id): each for each in listings}
        current = [each for each in fights.values() if not each.archived]
        if not fights or (name is None and not current):
            where = self.unit_of_work.database.name
            raise NoFight(f"There is no {'current ' if fights else ''}fight in {where}.")
        if name is None:
            return current[-1]
        if folded(name) in fights:
            return fights[folded(name)]
        try:
            return fights[find(name, {id: each.name for id, each in fights.items()}, "fight")]
        except Refused as refusal:
            refusal.code = "unknown-fight"
            raise

    def check_named(self, name: str | None) -> None:
        """Refuse a write that names no fight on a shared log, where the last may have changed."""
        if name is None and self.unit_of_work.database.is_shared:
            raise Refused("On a shared log, a write must name its fight.", code="fight-not-named")

    def enter(self, listing: Listed) -> None:
        """List a fight, under a name that no other has."""
        old = self.catalogue.fold.fights.get(listing.id)
        keeps_name = old is not None and folded(old.name) == folded(listing.name)
        if not keeps_name and self.catalogue.is_taken(listing.name):
            raise Refused(
                f'The log already has a fight called "{listing.name}".',
                "Choose another name, or rename the old fight.",
                code="name-taken",
            )
        self.catalogue.append(listing)

    def batch(self) -> AbstractContextManager[None]:
        """Store every write made inside the `with` block, or none of them."""
        return self.unit_of_work.batch()

    @contextmanager
    def writing_as(self, name: str) -> Iterator[None]:
        """Put this author on the writes inside the `with` block. An empty name changes nothing."""
        usual = self.author
        try:
            self.unit_of_work.author = author_name(name) if name else usual
            yield
        finally:
            self.unit_of_work.author = usual

    def retrying(self, attempt: Callable[[], T]) -> T:
        """Run a write as one batch, starting over whenever another writer gets in first."""
        if self.unit_of_work.is_batching:
            with self.batch():
                return attempt()
        for tried in range(ATTEMPTS):
            finished = False
            try:
                with self.batch():
                    result = attempt()
                    finished = True
            except MovedOn:
                if not finished:
                    raise
                _back_off(tried)
            else:
                return result
        raise MovedOn


def _back_off(tried: int) -> None:
    import random
    import time

    time.sleep(random.uniform(0, min(0.005 * 2**tried, 0.25)))


def author_name(given: str) -> str:
    """The name as it can be stored, or with none, the user's from the environment."""
    usual = map(os.environ.get, ("COMBAT_AUTHOR", "USER", "USERNAME", "LOGNAME"))
    name = " ".join(next(filter(None, (given, *usual)), "").split())
    return name[: limits.NAME_CHARACTERS].encode("utf-8", "replace").decode()
