"""The reading half of a fight, which needs no rule system."""

from collections.abc import Iterator
from typing import TYPE_CHECKING
from uuid import UUID

from msgspec.structs import replace

from combat_es.api.stored_log import StoredLog
from combat_es.errors import Damaged, MovedOn, Refused
from combat_es.model.catalogue import Listed
from combat_es.model.chronicle import Chronicle, Summary
from combat_es.model.events import Entry, Event, Question
from combat_es.store.stream import Stream

if TYPE_CHECKING:
    from combat_es.kit.system import System

SHORTEST_DIGEST = 8


class StoredFight:
    """One fight in a log. Reads come from a cached copy; `refresh` updates it."""

    def __init__(self, log: StoredLog, id: UUID) -> None:
        self.log, self.id = log, id
        is_new = id not in log.catalogue.fold.fights
        self.stream = Stream(log.unit_of_work, id, lambda: self.name, is_new=is_new)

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
        now = self.peek()
        return replace(now, steps=tuple(now.steps), state=now.state.copy(), audit=tuple(now.audit))

    def peek(self) -> Chronicle:
        """The chronicle without the cost of a copy. It holds only until a write or a refresh."""
        fold = self.stream.fold
        if fold.book is None or not fold.timeline.steps:
            raise Damaged(f'The log lists "{self.name}", but its first step is missing.')
        steps, state = fold.timeline.steps, fold.timeline.state
        return Chronicle(self.listing, fold.book, self.digest, steps, state, fold.audit)

    @property
    def state(self) -> Summary:
        """The referee's summary of the fight, as plain values."""
        return self.peek().summary()

    @property
    def question(self) -> Question | None:
        """What the waiting step needs, if one waits."""
        return self.stream.fold.timeline.steps[-1].question

    @property
    def next_number(self) -> int:
        """The number that a new step would get."""
        return self.stream.fold.next_number

    @property
    def take_back_command(self) -> str:
        """What takes back the last step: `undo`, unless newer work has gone in ahead of it."""
        timeline = self.stream.fold.timeline
        if not timeline.work or timeline.work[-1].made == timeline.steps[-1].number:
            return "undo"
        return f"rewind {timeline.steps[-2:][0].number}"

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
        last = self.peek().steps[-1].number
        return f'{damage.message} "{self.name}" can be read as far as step {last}.'

    def check_digest(self, digest: str | None) -> None:
        """Raise `MovedOn` unless the fight stands at this digest, or at one that begins so."""
        if digest is not None and not self.digest.startswith(digest_prefix(digest)):
            raise MovedOn


def digest_prefix(typed: str) -> str:
    digest = typed.strip().lower()
    if len(digest) < SHORTEST_DIGEST or digest.strip("0123456789abcdef"):
        raise Refused(
            f'"{typed[:70]}" is not a digest.',
            f"Give at least the first {SHORTEST_DIGEST} characters of the one on the board.",
        )
    return digest
