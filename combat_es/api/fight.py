"""One fight: recording in it, going back, and arguing over it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from combat_es.api.stored_fight import StoredFight, digest_prefix
from combat_es.errors import Forbidden, Refused
from combat_es.model.actor import REFEREE, Actor
from combat_es.model.chronicle import Chronicle, StepName
from combat_es.model.data import Value
from combat_es.model.events import Event, Redone, Rewound, Undone
from combat_es.model.fold import AuditItem
from combat_es.model.revision import Changes, Revision
from combat_es.model.state import State
from combat_es.model.step import Step

if TYPE_CHECKING:
    from combat_es.api.recording import Recorder
    from combat_es.api.requests import Move, Values
    from combat_es.completion import Suggester, Suggestion
    from combat_es.model.kept import StaleFight
    from combat_es.model.odds import Odds, Swings
    from combat_es.model.verification import Verification
    from combat_es.progress import Progress

T = TypeVar("T")


class Fight(StoredFight):
    """One fight in a log. Reads come from a cached copy; `refresh` updates it.

    `record`, `add` and `add_roster` refresh first. The other writes raise `MovedOn` if someone else
    has written since the last refresh. Results and refusals are the referee's: to show them to a
    player, write through a `projections.View`.

    The writes share these arguments:
        actor: Who makes the write. A player is `Forbidden` whatever is not his to do.
        if_digest: Raise `MovedOn` unless the fight stands at this digest.
        ask: Have a choice that has a default wait, instead of taking it.
    """

    # Recording

    def record(
        self,
        line: "str | Move",
        *,
        if_digest: str | None = None,
        ask: bool = False,
        actor: Actor = REFEREE,
        known: Callable[[], State] | None = None,
    ) -> Step | None:
        """Record a line and return its step. An `expect` line or a comment makes none.

        `known` gives the fight as the actor knows it, whose names the line is then read against.
        """
        steps = self.record_steps(line, if_digest=if_digest, ask=ask, actor=actor, known=known)
        return steps[-1] if steps else None

    def record_steps(
        self,
        line: "str | Move",
        *,
        if_digest: str | None = None,
        ask: bool = False,
        actor: Actor = REFEREE,
        known: Callable[[], State] | None = None,
    ) -> list[Step]:
        """`record`, returning every step that the line made. Only `auto` makes several."""
        text = line if isinstance(line, str) else line.line
        return self._on_the_latest(
            actor, if_digest, lambda: self._recorder(ask, actor, known).record(text)
        )

    def is_auto_unfinished(self, line: str, since: int) -> bool:
        """Whether an `auto` line, whose first step was number `since`, has more turns to play."""
        from combat_es.language.words import split

        return self._recorder(ask=False).auto_turns(split(line)).is_unfinished(since)

    def add(
        self,
        fighters: Sequence[tuple[str, Mapping[str, Value]]],
        *,
        text: str,
        secret: Collection[str] = (),
        if_digest: str | None = None,
        ask: bool = False,
        actor: Actor = REFEREE,
    ) -> Step:
        """Add several fighters as one step, each a name with fields as they are stored.

        `secret` names those whose profiles are hidden from the players.
        """
        require_referee(actor, "add fighters")
        return self._on_the_latest(
            actor, if_digest, lambda: self._recorder(ask).add(fighters, text, secret)
        )

    def add_roster(
        self,
        text: str | bytes,
        *,
        source: str = "roster",
        only: Sequence[str] = (),
        side: str | None = None,
        count: int | None = None,
        encoding: str | None = None,
        if_digest: str | None = None,
        ask: bool = False,
        actor: Actor = REFEREE,
    ) -> tuple[Step, list[str]]:
        """Add a roster as one step. Returns it, and a warning for each thing that was left out.

        Args:
            text: A roster's text, or the bytes of its file.
            source: The file's name, for messages and the record.
            only: The names of the fighters to add. By default all are added.
            side: The side of all who are added, whatever the file says.
            count: How many to add of each, whatever the file says.
            encoding: How the bytes of a text file were saved, if not in UTF-8 or UTF-16.
        """
        from combat_es import roster
        from combat_es.spelling import quote

        require_referee(actor, "add fighters")
        self.refresh()
        selection = roster.Selection([only] if isinstance(only, str) else only, side, count)
        found = roster.read(self.system, self.peek().state, text, source, selection, encoding)
        step = self.add(
            found.fighters,
            text=f"roster {quote(source)}",
            secret=found.secret,
            if_digest=if_digest,
            ask=ask,
            actor=actor,
        )
        return step, found.warnings

    def answer(
        self,
        reply: "str | Values",
        *,
        if_digest: str | None = None,
        ask: bool = False,
        actor: Actor = REFEREE,
        known: Callable[[], State] | None = None,
    ) -> Step:
        """Answer the waiting step. Values without a key go to its questions as they come."""
        if not isinstance(reply, str):
            from combat_es.api.requests import as_pairs

            reply = as_pairs(reply)
        with self._writing(actor, if_digest):
            return self._recorder(ask, actor, known).answer(reply)

    def back(self, *, if_digest: str | None = None, actor: Actor = REFEREE) -> Step:
        """Take back the last answer of the waiting step."""
        with self._writing(actor, if_digest):
            return self._recorder(True, actor).back()

    @contextmanager
    def _writing(self, actor: Actor, if_digest: str | None) -> Iterator[None]:
        self.check_digest(if_digest)
        with self.log.writing_as(actor.name), self.log.batch():
            yield

    def _on_the_latest(self, actor: Actor, if_digest: str | None, write: Callable[[], T]) -> T:
        def attempt() -> T:
            self.refresh()
            with self._writing(actor, if_digest):
                return write()

        return self.log.retrying(attempt)

    def _recorder(
        self, ask: bool, actor: Actor = REFEREE, known: Callable[[], State] | None = None
    ) -> "Recorder":
        from combat_es.api.recording import Recorder

        return Recorder(self, ask=ask, actor=actor, known=known() if known else None)

    # Going back

    def undo(
        self, count: int = 1, *, if_digest: str | None = None, actor: Actor = REFEREE
    ) -> list[AuditItem]:
        """Take back the latest steps or amendments."""
        require_referee(actor, "undo")
        with self._writing(actor, if_digest):
            _check_enough(len(self.stream.fold.timeline.work), count, "undo")
            return self._travel([Undone()] * count)

    def redo(
        self, count: int = 1, *, if_digest: str | None = None, actor: Actor = REFEREE
    ) -> list[AuditItem]:
        """Reverse the latest undos or rewinds."""
        require_referee(actor, "redo")
        with self._writing(actor, if_digest):
            _check_enough(len(self.stream.fold.timeline.retreats), count, "redo")
            return self._travel([Redone()] * count)

    def rewind(
        self, step: StepName, *, if_digest: str | None = None, actor: Actor = REFEREE
    ) -> AuditItem:
        """Keep `step` and drop what follows."""
        require_referee(actor, "rewind")
        with self._writing(actor, if_digest):
            fight = self.peek()
            kept = fight.steps[fight.position(step)]
            if kept is fight.steps[-1]:
                raise Refused(f"Step {kept.number} is already the last, so nothing follows it.")
            return self._travel([Rewound(kept.number)])[0]

    def _travel(self, events: Sequence[Event]) -> list[AuditItem]:
        self.stream.append(events)
        return self.stream.fold.audit[-len(events) :]

    # Arguments

    def whatif(
        self,
        changes: Changes | Sequence[str],
        *,
        check_drift: bool = True,
        known: Chronicle | None = None,
    ) -> Revision:
        """Replay the same dice with changes. Nothing is stored.

        `known` is a player's copy of the fight, whose names the changes are then read against.
        """
        from combat_es.engine.revise import revise

        changes, number = Changes.of(changes), self.next_number
        return revise(
            self.system, self.chronicle, changes, number, check_drift=check_drift, known=known
        )

    def amend(
        self, revision: Revision, *, reason: str = "", carry: bool = False, actor: Actor = REFEREE
    ) -> AuditItem:
        """Make what `whatif` returned the record.

        With `carry`, the later fights that kept a changed fighter are amended in the same write.
        """
        require_referee(actor, "amend")
        with self._writing(actor, revision.before.digest):
            self._recorder(ask=False).amend(revision, reason)
            if carry:
                self.carry(drop_illegal=revision.changes.drop_illegal)
        return self.stream.fold.audit[-1]

    def stale_fights(self, revision: Revision | None = None) -> "list[StaleFight]":
        """The later fights that kept a fighter as he no longer is, or as `revision` changes him."""
        from combat_es.api.carrying import stale_after

        return stale_after(self, revision)

    def carry(self, *, drop_illegal: bool = False, actor: Actor = REFEREE) -> "list[StaleFight]":
        """Amend the stale later fights, and any that those make stale. Returns all it amended."""
        from combat_es.api.carrying import carry

        require_referee(actor, "amend")
        with self._writing(actor, None):
            return carry(self, drop_illegal)

    def odds(
        self,
        line: str | None = None,
        *,
        at: StepName | None = None,
        variants: Sequence[str] = (),
        progress: "Progress | None" = None,
        secrets: Collection[str] | None = None,
        known: Chronicle | None = None,
    ) -> "Odds":
        """The chances of a line, or with none, of the waiting step. Nothing is stored."""
        from combat_es.api.odds import odds

        return odds(
            self, line, at=at, variants=variants, progress=progress, secrets=secrets, known=known
        )

    def swings(
        self, *, progress: "Progress | None" = None, secrets: Collection[str] | None = None
    ) -> "Swings | None":
        """The exchange that fell furthest from its odds. None if the system is not installed."""
        from combat_es.api.odds import swings

        return swings(self, progress=progress, secrets=secrets)

    def verify(
        self, digest: str | None = None, *, progress: "Progress | None" = None
    ) -> "Verification":
        """Check the hash chain, that it passes through `digest`, and that no result has drifted."""
        from combat_es.api.verification import verify

        return verify(self, None if digest is None else digest_prefix(digest), progress)

    # Completion

    def suggester(self) -> "Suggester":
        """Completions for the fight as it stands now."""
        from combat_es.completion import Suggester

        def fights() -> list[str]:
            return [each.name for each in self.log.fights()]

        return Suggester(self.system, self.chronicle, self.next_number, fights)

    def suggest(self, text: str) -> "list[Suggestion]":
        """What may be typed next, after the start of a line."""
        return self.suggester().after(text)


def require_referee(actor: Actor, doing: str) -> None:
    if not actor.is_referee:
        raise Forbidden(f"Only the referee may {doing}.", "Ask the referee.")


def _check_enough(there: int, wanted: int, verb: str) -> None:
    if wanted < 1:
        raise Refused(f"The number to {verb} must be 1 or more.")
    if not there:
        why = "New work ends the chance to redo." if verb == "redo" else "The fight line stays."
        raise Refused(f"There is nothing to {verb}.", why)
    if wanted > there:
        raise Refused(f"Only {there} can be {verb}ne, not {wanted}.", f"Type `{verb} {there}`.")
