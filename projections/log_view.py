"""The front door to a whole log: what spans its fights, for one viewer."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from combat_es import (
    REFEREE,
    Actor,
    Chronicle,
    Fight,
    Log,
    LogError,
    MovedOn,
    Progress,
    Refused,
    Runs,
)
from combat_es.api.fight import require_referee
from combat_es.errors import NoFight
from combat_es.spelling import one_of
from projections.reports import luck_of
from projections.secrecy import Seen, for_players, for_referee, has_secrets
from projections.secrecy.seen import mentions_secret
from projections.view import View

if TYPE_CHECKING:
    from combat_es.api.precedents import Precedent
    from combat_es.api.transfer import Imported
    from projections.story import Detail
    from projections.views.log import Exported, FightList, Ruling, ScriptRun, Started
    from projections.views.luck import Luck


class LogView:
    """A log, as one viewer may see it. `viewer` and `actor` are as for `View`."""

    def __init__(self, log: Log, viewer: Actor = REFEREE, *, actor: Actor | None = None) -> None:
        self.log, self.viewer, self.actor = log, viewer, actor or viewer

    def view(self, fight: str | None = None) -> View:
        """The view of one fight, found as by `Log.fight`."""
        return self._view(self.log.fight(fight))

    def fights(self, name: str | None = None, *, with_archived: bool = False) -> "FightList":
        """The log's fights, or just the one named."""
        from projections.views.log import FightList

        every = self.log.fights()
        current = [each for each in every if not each.archived]
        shown = [self.log.listing(name)] if name else every if with_archived else current
        return FightList(tuple(shown), current[-1].id if current else None)

    def rulings(self, rules: str | None = None) -> "list[Ruling]":
        """The rulings that stand, oldest first; with `rules`, those under one system."""
        from projections.views.log import ruling

        if rules:
            used = sorted({each.rules for each in self.log.fights()})
            rules = one_of(rules, used, "rule system in this log")
        return list(map(ruling, self._precedents(rules)))

    def luck(self, session: str, *, progress: Progress | None = None) -> "Luck":
        """The luck over all the fights of a game session."""
        return luck_of(list(map(self._view, self.log.session(session))), progress)

    def export(
        self,
        format: str = "md",
        *,
        session: str | None = None,
        detail: "Detail" = "story",
        as_messages: bool = False,
        chances: Runs | None = None,
        progress: Progress | None = None,
    ) -> "Exported":
        """The fights of a game session as one file, or with no session, every fight."""
        from projections.export.exporting import exported

        if session is not None:
            fights = self.log.session(session)
            title = f"Game session: {fights[0].listing.session}"
        else:
            every = [Fight(self.log, each.id) for each in self.log.fights()]
            fights, title = every or [self.log.fight()], "Every fight"
        return exported(fights, self.viewer, format, detail, title, as_messages, chances, progress)

    def start(
        self, line: str, *, if_digest: str | None = None, current: str | None = None
    ) -> "Started":
        """Begin a fight, as `Log.start` does."""
        with self._censoring_refusals(line):
            fight = self.log.start(line, if_digest=if_digest, current=current, actor=self.actor)
        return self._started(fight)

    def run(
        self,
        script: str,
        *,
        source: str = "script",
        fight: str | None = None,
        if_digest: str | None = None,
        progress: Progress | None = None,
    ) -> "ScriptRun":
        """Record a script, all or nothing, as `Log.run` does."""
        from projections.views.log import ScriptRun, fight_run

        with self._censoring_refusals(script):
            ran = self.log.run(
                script,
                source=source,
                fight=fight,
                if_digest=if_digest,
                progress=progress,
                actor=self.actor,
            )
        fights = (fight_run(self._seen(each.fight.peek()), each.steps, each.checks) for each in ran)
        return ScriptRun(
            tuple(fights), self._started(ran[-1].fight) if 0 in ran[-1].steps else None
        )

    def import_fights(
        self,
        path: str | os.PathLike[str],
        *,
        fight: str | None = None,
        if_digest: str | None = None,
        progress: Progress | None = None,
    ) -> "list[Imported]":
        """Load a `jsonl` export, all or nothing, once every report on it has been tried."""
        from combat_es.api.transfer import import_fights
        from projections.reports.trial_run import check_it_can_be_shown

        require_referee(self.actor, "import fights")
        return import_fights(
            self.log,
            path,
            fight=fight,
            if_digest=if_digest,
            check=check_it_can_be_shown,
            progress=progress,
        )

    def _view(self, fight: Fight) -> View:
        return View(fight, self.viewer, actor=self.actor)

    def _seen(self, fight: Chronicle) -> Seen:
        if self.viewer.is_referee:
            return for_referee(fight)
        return for_players(fight, self.viewer.own_fighters(fight.state))

    def _precedents(self, rules: str | None) -> "list[Precedent]":
        from combat_es.api.precedents import precedents

        return precedents(self.log, rules, self._seen)

    def _started(self, fight: Fight) -> "Started":
        from projections.views.log import started

        return started(self._seen(fight.peek()), self._precedents(fight.listing.rules))

    @contextmanager
    def _censoring_refusals(self, typed: str) -> Iterator[None]:
        """Lines may reach into any fight, so a player gets no reason if any has a secret."""
        try:
            yield
        except (LogError, MovedOn, NoFight):
            raise
        except Refused:
            if self.viewer.is_referee or not self._may_hold_secrets(typed):
                raise
            from projections.secrecy.refusals import withheld

            raise withheld() from None

    def _may_hold_secrets(self, typed: str) -> bool:
        with suppress(LogError):
            fights = (Fight(self.log, each.id).peek() for each in reversed(self.log.fights()))
            return mentions_secret(typed) or any(map(has_secrets, fights))
        return True
