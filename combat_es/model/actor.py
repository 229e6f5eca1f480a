"""Who makes a write, or reads a report."""

from collections.abc import Iterable

from msgspec import Struct

from combat_es.model.state import State
from combat_es.spelling import folded


class Actor(Struct, frozen=True):
    """The referee, or a player with some fighters. A player with none can only watch.

    Attributes:
        fighters: The names or ids of a player's fighters. None for the referee.
        name: The author that his writes are stored under. By default it is the log's.
    """

    fighters: tuple[str, ...] | None = None
    name: str = ""

    @classmethod
    def player(cls, fighters: Iterable[str], name: str = "") -> "Actor":
        return cls((fighters,) if isinstance(fighters, str) else tuple(fighters), name)

    @property
    def is_referee(self) -> bool:
        return self.fighters is None

    def own_fighters(self, state: State) -> frozenset[str]:
        """The ids of a player's fighters in one fight. A name that is not there is left out."""
        if not self.fighters:
            return frozenset()
        wanted = set(map(folded, self.fighters))
        named = state.nameable.items()
        return frozenset(who for who, name in named if who in wanted or folded(name) in wanted)


REFEREE = Actor()
PLAYERS = Actor(())
"""Sees what every player may see, and has no fighter."""
