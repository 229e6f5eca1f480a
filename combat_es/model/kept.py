"""Fighters whom `keep=` took from one fight to another, and how they may have gone stale."""

from collections.abc import Iterator
from uuid import UUID

from msgspec import Struct

from combat_es.model.data import Value, spelled
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.spelling import quote


def lasting_fields(book: Rulebook, state: State, who: str) -> Iterator[tuple[str, Value]]:
    """The fields that a fighter takes to the next fight, his name aside."""
    for name, value in state.fields[who].items():
        entry = book.field(name)
        lasts = entry is None or (entry.role in ("profile", "lasting") and not entry.per_fighter)
        if lasts and name != "name" and not (entry and entry.names_fighter):
            yield name, value


class StaleField(Struct, frozen=True):
    """A field that was `kept` with one value, where the earlier fight `now` leaves another."""

    fighter: str
    field: str
    kept: Value | None
    now: Value | None

    @property
    def change(self) -> str:
        """The change that mends it in the later fight."""
        field = ".".join(map(quote, self.field.split(".")))
        return f"0:{quote(self.fighter)}.{field}={quote(spelled(self.now))}"


class StaleFight(Struct, frozen=True):
    """A fight whose kept fighters no longer match the `earlier` fight that they came from."""

    id: UUID
    name: str
    earlier: str
    fields: tuple[StaleField, ...]
