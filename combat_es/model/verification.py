"""What checking a fight can find."""

from msgspec import Struct

from combat_es.model.chronicle import Chronicle
from combat_es.model.kept import StaleFight
from combat_es.model.revision import Drift


class Verification(Struct, frozen=True):
    """The result of checking a fight's hash chain and deciding its steps again.

    Events are counted from 1. `fight` is None when damage keeps it from being read.
    """

    fight: Chronicle | None
    events: int
    first_bad_event: int | None
    first_bad_topic: str | None
    """None if that event is missing."""
    catalogue_intact: bool
    digest_sought: str | None
    digest_found_at: int | None
    drift: tuple[Drift, ...] | None
    """None if the rules were not checked: their system is missing, or the chain is broken."""
    stale: tuple[StaleFight, ...] = ()
    """This fight, and the later ones that kept its fighters, where those are out of date."""
    seats_intact: bool = True

    @property
    def chain_holds(self) -> bool:
        found = self.digest_sought is None or self.digest_found_at is not None
        is_intact = self.fight is not None and self.first_bad_event is None
        return is_intact and self.catalogue_intact and self.seats_intact and found

    @property
    def ok(self) -> bool:
        return self.chain_holds and not self.drift and not self.stale
