"""Kinds of value that are lists. Each is stored as text, with commas between."""

from combat_es import limits
from combat_es.kit.kinds import NOTHING, Kind, Number
from combat_es.model.data import Value
from combat_es.spelling import folded


class Numbers(Kind[tuple[int, ...]]):
    """Whole numbers in order, such as `1,1,2`."""

    def __init__(self, least: int, most: int = limits.NUMBER) -> None:
        self._each = Number(least, most)
        self.accepts = self._each.accepts.replace("a whole number", "whole numbers")
        self.accepts += ", with commas between"

    def parse(self, text: str) -> Value:
        words = [] if folded(text) in NOTHING else text.strip(", ").split(",")
        limits.at_most(limits.DICE, len(words), "numbers in a list")
        return self.store(tuple(map(self._each.parse, words)))

    def load(self, stored: Value) -> tuple[int, ...]:
        return tuple(int(word) for word in str(stored).split(",") if word)

    def store(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value))


class FighterIds(Kind[tuple[str, ...]]):
    """Fighters' ids in order, for a rule's own bookkeeping. Nobody types it."""

    accepts = "fighters"

    def parse(self, text: str) -> Value:
        raise ValueError(text)

    def load(self, stored: Value) -> tuple[str, ...]:
        return tuple(filter(None, str(stored).split(",")))

    def store(self, value: tuple[str, ...]) -> str:
        return ",".join(value)
