"""One fight: reading it, recording in it, and going back."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar
from uuid import UUID

from msgspec.structs import replace

from combat_es.api.glance import glance
from combat_es.errors import MovedOn, Refused
from combat_es.model.catalogue import Listed
from combat_es.model.chronicle import Chronicle, StepName, Summary
from combat_es.model.data import Value
from combat_es.model.events import Entry, Event, Question, Redone, Rewound, Undone
from combat_es.model.fold import AuditItem
from combat_es.model.revision import Changes, Revision
from combat_es.model.step import Step
from combat_es.store.stream import Stream

if TYPE_CHECKING:
    from combat_es.api.log import Log
    from combat_es.api.recording import Recorder
    from combat_es.api.suggestions import Suggestion
    from combat_es.api.verification import Verification
    from combat_es.kit.system import System
    from combat_es.model.odds import Odds
    from combat_es.progress import Progress

T = TypeVar("T")

SHORTEST_DIGEST = 8


class Fight:
    """It holds the fight as last read. `record` reads any news first, and so does `refresh`.

    The other writes act on the fight as this object has seen it, and raise `MovedOn` if someone
    else has written since. With `ask`, a choice that has a default waits instead of taking it.
    """

    def __init__(self, log: "Log", id: UUID) -> None:
        self.log, self.id = log, id
        is_new = id not in log.catalogue.fold.fights
        self.stream = Stream(log.unit_of_work, id, lambda: self.name, is_new=is_new)

    # Reading

    @property
    def listing(self) -> Listed:
        return self.log.catalogue.fold.fights[self.id]

    @property
    def name(self) -> str:
        return self.listing.name

    @property
    def digest(self) -> str:
        return self.stream.digest

    @property
    def chronicle(self) -> Chronicle:
        """The timeline, the state and the audit, as a snapshot that later writes leave alone."""
        now = glance(self)
        return replace(now, steps=tuple(now.steps), state=now.state.copy(), audit=tuple(now.audit))

    @property
    def state(self) -> Summary:
        """What `combat show --json` prints."""
        return self.chronicle.summary()

    @property
    def question(self) -> Question | None:
        """What the waiting exchange needs, if one waits."""
        return self.stream.fold.timeline.steps[-1].question

    @property
    def system(self) -> "System":
        from combat_es import installed

        try:
            return installed.system(self.listing.rules)
        except installed.NotInstalled as missing:
            raise installed.NotInstalled(
                f'"{self.name}" is played under {self.listing.rules}, which is not installed.',
                f"Install the package that provides {self.listing.rules} beside combat. Until "
                "then the fight can still be shown, replayed and exported.",
            ) from missing

    def events(self) -> Iterator[Entry[Event]]:
        """Every stored event, in order, whether or not it still stands."""
        return self.stream.entries()

    def refresh(self) -> bool:
        """Read what others have written, and say whether there was any."""
        return self.stream.catch_up()

    def salvage(self) -> str | None:
        """Load the whole steps that come before any damage, and return a warning if there is any.

        Raises `Damaged` if not even the `fight` line is left. A damaged fight takes no writes.
        """
        damage = self.stream.salvage()
        if damage is None:
            return None
        last = self.chronicle.steps[-1].number
        return f'{damage.message} "{self.name}" can be read as far as step {last}.'

    def suggest(self, text: str) -> "list[Suggestion]":
        """What may be typed next, after the start of a line."""
        from combat_es.api.suggestions import Suggester

        return Suggester(self).after(text)

    def check_digest(self, digest: str | None) -> None:
        """Raise `MovedOn` unless the fight stands at this digest, or at one that begins so."""
        if digest is not None and not self.digest.startswith(digest_prefix(digest)):
            raise MovedOn

    # Recording

    def record(self, line: str, *, if_digest: str | None = None, ask: bool = False) -> Step | None:
        """Record a line and return its step. An `expect` line or a comment makes none."""
        return self._on_the_latest(if_digest, lambda: self._recorder(ask).record(line))

    def add(
        self,
        fighters: Sequence[tuple[str, Mapping[str, Value]]],
        *,
        text: str,
        secret: Collection[str] = (),
        if_digest: str | None = None,
        ask: bool = False,
    ) -> Step:
        """Add several fighters as one step, each a name with fields as they are stored.

        `secret` names those whose profiles are hidden from the players.
        """
        return self._on_the_latest(
            if_digest, lambda: self._recorder(ask).add(fighters, text, secret)
        )

    def add_roster(
        self, text: str, *, source: str = "roster", if_digest: str | None = None, ask: bool = False
    ) -> tuple[Step, list[str]]:
        """Add a CSV or TOML roster as one step. Also gives a warning for each thing left out."""
        from combat_es.api.rosters import add_roster

        return add_roster(self, text, source=source, if_digest=if_digest, ask=ask)

    def answer(self, reply: str, *, if_digest: str | None = None, ask: bool = False) -> Step:
        """Answer the waiting step. Values without a key go to its questions as they come."""
        self.check_digest(if_digest)
        with self.log.unit_of_work.batch():
            return self._recorder(ask).answer(reply)

    def back(self, *, if_digest: str | None = None) -> Step:
        """Take back the last answer of the waiting exchange."""
        self.check_digest(if_digest)
        with self.log.unit_of_work.batch():
            return self._recorder(ask=True).back()

    def _on_the_latest(self, if_digest: str | None, write: Callable[[], T]) -> T:
        def attempt() -> T:
            self.refresh()
            self.check_digest(if_digest)
            return write()

        return self.log.retrying(attempt)

    def _recorder(self, ask: bool) -> "Recorder":
        from combat_es.api.recording import Recorder

        return Recorder(self, ask=ask)

    # Going back

    def undo(self, count: int = 1, *, if_digest: str | None = None) -> list[AuditItem]:
        self.check_digest(if_digest)
        _enough(len(self.stream.fold.timeline.work), count, "undo")
        return self._travel([Undone()] * count)

    def redo(self, count: int = 1, *, if_digest: str | None = None) -> list[AuditItem]:
        self.check_digest(if_digest)
        _enough(len(self.stream.fold.timeline.retreats), count, "redo")
        return self._travel([Redone()] * count)

    def rewind(self, step: StepName, *, if_digest: str | None = None) -> AuditItem:
        """Keep `step` and drop what follows."""
        self.check_digest(if_digest)
        fight = self.chronicle
        kept = fight.steps[fight.position(step)]
        if kept is fight.steps[-1]:
            raise Refused(f"Step {kept.number} is already the last, so nothing follows it.")
        return self._travel([Rewound(kept.number)])[0]

    def _travel(self, events: Sequence[Event]) -> list[AuditItem]:
        self.stream.append(events)
        return self.stream.fold.audit[-len(events) :]

    # Arguments

    def whatif(self, changes: Changes | Sequence[str], *, check_drift: bool = True) -> Revision:
        """Replay the same dice with changes. Nothing is stored."""
        from combat_es.engine.revise import revise

        if not isinstance(changes, Changes):
            changes = Changes([changes] if isinstance(changes, str) else changes)
        number = self.stream.fold.next_number
        return revise(self.system, self.chronicle, changes, number, check_drift=check_drift)

    def amend(self, revision: Revision, *, reason: str = "") -> AuditItem:
        """Make what `whatif` returned the record."""
        self.check_digest(revision.before.digest)
        with self.log.unit_of_work.batch():
            self._recorder(ask=False).amend(revision, reason)
        return self.stream.fold.audit[-1]

    def odds(
        self,
        line: str | None = None,
        *,
        at: StepName | None = None,
        variants: Sequence[str] = (),
        progress: "Progress | None" = None,
        secrets: Collection[str] | None = None,
    ) -> "Odds":
        """The chances of a line, or with none, of the waiting exchange. Nothing is stored."""
        from combat_es.api.odds import odds

        return odds(self, line, at=at, variants=variants, progress=progress, secrets=secrets)

    def verify(
        self, digest: str | None = None, *, progress: "Progress | None" = None
    ) -> "Verification":
        """Check the hash chain, that it passes through `digest`, and that no result has drifted."""
        from combat_es.api.verification import verify

        return verify(self, None if digest is None else digest_prefix(digest), progress)


def digest_prefix(typed: str) -> str:
    digest = typed.strip().lower()
    if len(digest) < SHORTEST_DIGEST or digest.strip("0123456789abcdef"):
        raise Refused(
            f'"{typed[:70]}" is not a digest.',
            f"Give at least the first {SHORTEST_DIGEST} characters of one from `combat show`.",
        )
    return digest


def _enough(there: int, wanted: int, verb: str) -> None:
    if wanted < 1:
        raise Refused(f"The number to {verb} must be 1 or more.")
    if not there:
        why = "New work ends the chance to redo." if verb == "redo" else "The fight line stays."
        raise Refused(f"There is nothing to {verb}.", why)
    if wanted > there:
        raise Refused(f"Only {there} can be {verb}ne, not {wanted}.", f"Type `{verb} {there}`.")
