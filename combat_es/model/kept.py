"""Fighters whom `keep=` took from one fight to another, and how they may have gone stale."""

from collections.abc import Iterator, Mapping
from uuid import UUID

from msgspec import Struct

from combat_es.model.data import Value, spelled
from combat_es.model.health import (
    ADDED_WITH,
    INITIATIVE_NAMES,
    maximum_names,
    stated_maximum,
    usual_health,
)
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.spelling import quote

KEPT = "kept"
"""The reason on a `condition` line that `keep=` recorded."""


def lasting_fields(book: Rulebook, state: State, who: str) -> Iterator[tuple[str, Value]]:
    """The fields that a fighter takes to the next fight, his name aside."""
    fields = state.fields[who]
    for name, value in (_after_turns(book, fields) if state.turn else fields).items():
        entry = book.field(name)
        lasts = entry is None or (entry.role in ("profile", "lasting") and not entry.per_fighter)
        if lasts and name != "name" and not (entry and entry.names_fighter):
            yield name, value


def _after_turns(book: Rulebook, fields: Mapping[str, Value]) -> dict[str, Value]:
    """Less an initiative that the system does not declare, and with full health stated if needed.

    A fight with no turns keeps such fields as they are, since nothing has given them a meaning.
    """
    kept = {n: v for n, v in fields.items() if n in book.fields or n not in INITIATIVE_NAMES}
    health, full = usual_health(fields), fields.get(ADDED_WITH)
    if full is not None and fields.get(health, full) != full and stated_maximum(fields) is None:
        kept[maximum_names(health)[0]] = full
    return kept


class StaleField(Struct, frozen=True):
    """A field that was `kept` with one value, where the earlier fight `now` leaves another.

    For a condition, the values say whether he has it. `step` is the one that gave it in the later
    fight, and `line` would give it there.
    """

    fighter: str
    field: str
    kept: Value | None
    now: Value | None
    step: int | None = None
    line: str = ""

    @property
    def change(self) -> str:
        """The change that mends an ordinary field in the later fight. A condition has none."""
        field = ".".join(map(quote, self.field.split(".")))
        is_condition = self.step is not None or self.line
        return "" if is_condition else f"0:{quote(self.fighter)}.{field}={quote(spelled(self.now))}"


class StaleFight(Struct, frozen=True):
    """A fight whose kept fighters no longer match the `earlier` fight that they came from."""

    id: UUID
    name: str
    earlier: str
    fields: tuple[StaleField, ...]
