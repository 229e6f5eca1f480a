"""A system's listed weapons and armour, which `gear=` turns into ordinary fields."""

from collections.abc import Callable, Mapping
from functools import cached_property

from combat_es.kit.labels import skeleton
from combat_es.model.data import Data
from combat_es.model.rulebook import Origin


class Gear(Data, frozen=True):
    """A weapon or a piece of armour. `fields` is written as it would be after `add`.

    It is a weapon if one of its fields is `of_weapon`. Numbers given with `+=` are added up over
    the items of one `gear=`. A weapon for the `off_hand` is carried, but never put in hand.
    """

    fields: str
    origin: Origin = "base"
    aliases: tuple[str, ...] = ()
    off_hand: bool = False


class Armoury:
    """A system's gear by name. The table is loaded on first use, to keep start-up quick."""

    def __init__(self, load: Callable[[], Mapping[str, Gear]]) -> None:
        self._load = load

    @cached_property
    def listed(self) -> Mapping[str, Gear]:
        return self._load()

    @cached_property
    def _by_skeleton(self) -> dict[str, tuple[str, Gear]]:
        return {
            skeleton(name): (name, gear)
            for first, gear in self.listed.items()
            for name in (first, *gear.aliases)
        }

    def find(self, typed: str) -> tuple[str, Gear] | None:
        """The name or alias that `typed` spells, with its gear; None if it is not listed."""
        return self._by_skeleton.get(skeleton(typed))
