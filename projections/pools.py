"""Dice as they were thrown: a pool may be stored in parts, some typed and some auto-rolled."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from combat_es.model.arithmetic import Check
from combat_es.model.events import Chosen, Happening, Resolved, Rolled
from projections import working


class Pool(Struct, frozen=True):
    who: str | None
    key: str
    sides: int
    parts: tuple[Rolled, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for part in self.parts for face in part.faces)

    @property
    def dice(self) -> str:
        return working.dice(len(self.faces), self.sides)

    @property
    def auto_rolled(self) -> tuple[int, ...]:
        return tuple(face for part in self.parts if part.source == "rolled" for face in part.faces)

    @property
    def thrown(self) -> str:
        """`rolled 6 and auto-rolled 5, 3`."""
        return " and ".join(
            f"{working.AUTO if part.source == 'rolled' else 'rolled'} {working.faces(part.faces)}"
            for part in self.parts
        )


Event = Pool | Chosen | Resolved


def pooled(happenings: Iterable[Happening]) -> list[Event]:
    """The happenings, with the parts of each pool put together."""
    events: list[Event] = []
    for event in happenings:
        if not isinstance(event, Rolled):
            events.append(event)
            continue
        parts = (event,)
        earlier = events[-1].parts if events and isinstance(events[-1], Pool) else ()
        if earlier and _goes_on(earlier[-1], event):
            events[-1] = Pool(event.who, event.key, event.sides, earlier + parts)
        else:
            events.append(Pool(event.who, event.key, event.sides, parts))
    return events


def _goes_on(first: Rolled, second: Rolled) -> bool:
    """A pool is only ever split where the source of its dice changes."""
    is_alike = (first.who, first.key, first.scope) == (second.who, second.key, second.scope)
    return is_alike and first.sides == second.sides and first.source != second.source


def checks_by_place(events: Sequence[Event]) -> dict[int, list[Check]]:
    """Each test under the place of the pool that was thrown for it, or else of its resolution."""
    found: dict[int, list[Check]] = {}
    untested: dict[int, Pool] = {}
    for place, event in enumerate(events):
        if isinstance(event, Pool):
            untested[place] = event
        for check in event.checks if isinstance(event, Resolved) else ():
            at = next((n for n, pool in untested.items() if _is_for(pool, check)), place)
            untested.pop(at, None)
            found.setdefault(at, []).append(check)
    return found


def _is_for(pool: Pool, check: Check) -> bool:
    is_same_die = (pool.who, pool.key) == (check.who, check.key)
    return is_same_die and check.rolls in (pool.faces, (sum(pool.faces),))
