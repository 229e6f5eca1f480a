"""A rule system described for reading, from its `Rulebook`."""

from collections.abc import Mapping

from msgspec import Struct

from combat_es.kit import Gear, System
from combat_es.model.data import Value
from combat_es.model.rulebook import Rulebook


class Subject(Struct, frozen=True):
    """What is described. `present` holds a fight's option values, with None for a hidden one."""

    book: Rulebook
    ready_made: Mapping[str, str]
    present: Mapping[str, Value | None] | None = None
    gear: Mapping[str, Gear] = {}

    @classmethod
    def of(cls, system: System, present: Mapping[str, Value | None] | None = None) -> "Subject":
        return cls(
            system.book, system.ready_made, present, system.gear.listed if system.gear else {}
        )
