"""A log: any number of fights in one store."""

import os
from collections.abc import Callable, Iterable
from types import TracebackType
from typing import TYPE_CHECKING, Self, TypeVar
from uuid import UUID

from msgspec.structs import replace

from combat_es import limits
from combat_es.api.fight import Fight
from combat_es.errors import LogError, MovedOn, Refused, listed
from combat_es.model.catalogue import Listed
from combat_es.spelling import find, folded, unknown
from combat_es.store.catalogue import CatalogueStream
from combat_es.store.database import connect
from combat_es.store.unit_of_work import UnitOfWork

if TYPE_CHECKING:
    from combat_es.api.precedents import Precedent
    from combat_es.api.scripts import Ran
    from combat_es.progress import Progress

T = TypeVar("T")

ATTEMPTS = 200
"""How often a write starts over because another writer got in first."""


def open_log(
    location: str | os.PathLike[str] = "combat.db", *, create: bool = False, author: str = ""
) -> "Log":
    """Open a SQLite file or a `postgresql://` URL. Use it in a `with`, so that it is closed."""
    return Log(UnitOfWork(connect(location, create=create), _author(author)))


class Log:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self.unit_of_work = unit_of_work
        self.catalogue = CatalogueStream(unit_of_work)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        self.unit_of_work.database.close()

    @property
    def author(self) -> str:
        """Whose name goes on what is written next. A bot sets it for each player."""
        return self.unit_of_work.author

    @author.setter
    def author(self, name: str) -> None:
        self.unit_of_work.author = _author(name)

    def fights(self) -> list[Listed]:
        """Every fight, archived or not, in the order they were started."""
        return list(self.catalogue.search().fights.values())

    def fight(self, name: str | None = None) -> Fight:
        """A fight by its name, the start of its name or its id; by default the one started last."""
        return Fight(self, self.listing(name).id)

    def listing(self, name: str | None = None) -> Listed:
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
            raise Refused(
                f"There is no {'current ' if fights else ''}fight in {where}.",
                'Start one with `combat new "The road" rules=SYSTEM`, or name one with --fight.',
            )
        if name is None:
            return current[-1]
        if folded(name) in fights:
            return fights[folded(name)]
        return fights[find(name, {id: each.name for id, each in fights.items()}, "fight")]

    def check_named(self, name: str | None) -> None:
        """On a shared log, someone else may just have started the fight that is now the last."""
        if name is None and self.unit_of_work.database.is_shared:
            raise Refused(
                "On a shared log, a write must name its fight.",
                "Add --fight NAME, or set COMBAT_FIGHT. `combat fights` lists them.",
            )

    def session(self, label: str) -> list[Fight]:
        """The fights of one game session."""
        fights = self.fights()
        chosen = [Fight(self, each.id) for each in fights if folded(each.session) == folded(label)]
        if not chosen:
            labels = list(dict.fromkeys(each.session for each in reversed(fights)))
            raise unknown("game session", label, labels)
        return chosen

    def start(self, line: str) -> Fight:
        """Begin a fight with its `fight` line."""
        from combat_es.api.new_fight import start

        return self.retrying(lambda: start(self, line))

    def run(
        self,
        script: str,
        *,
        source: str = "script",
        fight: str | None = None,
        if_digest: str | None = None,
        progress: "Progress | None" = None,
    ) -> "list[Ran]":
        """Record a script, all or nothing. Lines before any `fight` line go on with `fight`."""
        from combat_es.api.scripts import run

        return self.retrying(lambda: run(self, script, source, fight, if_digest, progress))

    def precedents(self, rules: str | None = None) -> "list[Precedent]":
        """The rulings that stand, oldest first; with `rules`, those under one system."""
        from combat_es.api.precedents import precedents

        return precedents(self, rules)

    def relist(
        self,
        fight: UUID | str,
        *,
        name: str | None = None,
        session: str | None = None,
        archived: bool | None = None,
    ) -> Listed:
        """Rename, relabel or archive a fight. Its events and its digest stay as they are."""
        from combat_es.kit.kinds import NAME
        from combat_es.language.words import storable

        def attempt() -> Listed:
            old = self.listing(str(fight))
            new = replace(
                old,
                name=old.name if name is None else NAME.read("The name", storable(name)),
                session=old.session
                if session is None
                else NAME.read("The label", storable(session)),
                archived=old.archived if archived is None else archived,
            )
            if new != old:
                self.enter(new)
            return new

        return self.retrying(attempt)

    def enter(self, listing: Listed) -> None:
        """List a fight, under a name that no other has."""
        old = self.catalogue.fold.fights.get(listing.id)
        keeps_name = old is not None and folded(old.name) == folded(listing.name)
        if not keeps_name and self.catalogue.is_taken(listing.name):
            ways = ["choose another name", "rename the old one with `combat fights --rename`"]
            raise Refused(
                f'The log already has a fight called "{listing.name}".', f"Either {listed(ways)}."
            )
        self.catalogue.append(listing)

    def retrying(self, attempt: Callable[[], T]) -> T:
        """Run a write as one batch, starting over whenever another writer gets in first."""
        if self.unit_of_work.is_batching:
            with self.unit_of_work.batch():
                return attempt()
        for tried in range(ATTEMPTS):
            finished = False
            try:
                with self.unit_of_work.batch():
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


def _author(given: str) -> str:
    usual = map(os.environ.get, ("COMBAT_AUTHOR", "USER", "USERNAME", "LOGNAME"))
    name = " ".join(next(filter(None, (given, *usual)), "").split())
    return name[: limits.NAME_CHARACTERS].encode("utf-8", "replace").decode()
