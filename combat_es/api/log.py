"""A log: any number of fights in one store."""

import os
from types import TracebackType
from typing import TYPE_CHECKING, Self
from uuid import UUID

from msgspec.structs import replace

from combat_es.api.fight import Fight, require_referee
from combat_es.api.stored_log import StoredLog, author_name
from combat_es.model.actor import REFEREE, Actor
from combat_es.model.catalogue import Listed
from combat_es.spelling import folded, unknown
from combat_es.store.database import connect
from combat_es.store.unit_of_work import UnitOfWork

if TYPE_CHECKING:
    from combat_es.api.precedents import Precedent
    from combat_es.api.scripts import Ran
    from combat_es.progress import Progress


def open_log(
    location: str | os.PathLike[str] = "combat.db", *, create: bool = False, author: str = ""
) -> "Log":
    """Open a SQLite file or a `postgresql://` URL. Use it in a `with`, so that it is closed."""
    return Log(UnitOfWork(connect(location, create=create), author_name(author)))


class Log(StoredLog):
    """An open log. It and its fights belong to one thread at a time."""

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        self.unit_of_work.database.close()

    def fight(self, name: str | None = None) -> Fight:
        """A fight by its name, the start of its name or its id; by default the one started last."""
        return Fight(self, self.listing(name).id)

    def session(self, label: str) -> list[Fight]:
        """The fights of one game session."""
        fights = self.fights()
        chosen = [Fight(self, each.id) for each in fights if folded(each.session) == folded(label)]
        if not chosen:
            labels = list(dict.fromkeys(each.session for each in reversed(fights)))
            raise unknown("game session", label, labels)
        return chosen

    def start(
        self,
        line: str,
        *,
        if_digest: str | None = None,
        current: str | None = None,
        actor: Actor = REFEREE,
    ) -> Fight:
        """Begin a fight with its `fight` line.

        `if_digest` is checked against the fight that `from=` names, or else against `current`.
        """
        from combat_es.api.new_fight import start

        require_referee(actor, "start a fight")
        with self.writing_as(actor.name):
            return self.retrying(lambda: start(self, line, if_digest, current))

    def run(
        self,
        script: str,
        *,
        source: str = "script",
        fight: str | None = None,
        if_digest: str | None = None,
        progress: "Progress | None" = None,
        actor: Actor = REFEREE,
    ) -> "list[Ran]":
        """Record a script, all or nothing. Lines before any `fight` line go on with `fight`."""
        from combat_es.api.scripts import run

        require_referee(actor, "run a script")
        with self.writing_as(actor.name):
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
        actor: Actor = REFEREE,
    ) -> Listed:
        """Rename, relabel or archive a fight. Its events and its digest stay as they are."""
        from combat_es.kit.kinds import NAME
        from combat_es.language.words import storable

        def attempt() -> Listed:
            old = new = self.listing(str(fight))
            if name is not None:
                new = replace(new, name=NAME.read("The name", storable(name)))
            if session is not None:
                new = replace(new, session=NAME.read("The label", storable(session)))
            if archived is not None:
                new = replace(new, archived=archived)
            if new != old:
                self.enter(new)
            return new

        require_referee(actor, "rename, relabel or archive a fight")
        with self.writing_as(actor.name):
            return self.retrying(attempt)
