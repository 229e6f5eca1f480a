"""Dice as they were thrown, each handful with the test that it was thrown for."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.arithmetic import Check
from combat_es.model.events import Chosen, Happening, Resolved, Rolled


class Roll(Struct, frozen=True):
    """One handful of dice. It has several `parts` if some were typed and some auto-rolled."""

    who: str | None
    key: str
    sides: int
    parts: tuple[Rolled, ...]
    check: Check | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for part in self.parts for face in part.faces)

    @property
    def auto_rolled(self) -> tuple[int, ...]:
        return tuple(face for part in self.parts if part.source == "rolled" for face in part.faces)


def with_rolls(happenings: Iterable[Happening]) -> list[Roll | Chosen | Resolved]:
    """The happenings, with each handful put together and paired with its test."""
    events: list[Roll | Chosen | Resolved] = []
    untested: dict[int, Roll] = {}
    for event in happenings:
        if isinstance(event, Rolled):
            last = events[-1] if events else None
            parts: tuple[Rolled, ...] = (event,)
            if isinstance(last, Roll) and _goes_on(last.parts[-1], event):
                events.pop()
                parts = (*last.parts, event)
            untested[len(events)] = roll = Roll(event.who, event.key, event.sides, parts)
            events.append(roll)
            continue
        if isinstance(event, Resolved):
            for check in event.checks:
                at = next((n for n, roll in untested.items() if _is_for(roll, check)), None)
                if at is not None:
                    events[at] = replace(untested.pop(at), check=check)
            untested.clear()
        events.append(event)
    return events


def _goes_on(first: Rolled, second: Rolled) -> bool:
    """A handful is only ever split where the source of its dice changes."""
    is_alike = (first.who, first.key, first.scope) == (second.who, second.key, second.scope)
    return is_alike and first.sides == second.sides and first.source != second.source


def _is_for(roll: Roll, check: Check) -> bool:
    is_same_die = (roll.who, roll.key) == (check.who, check.key)
    return is_same_die and check.rolls in (roll.faces, (sum(roll.faces),))
