"""The kinds of value that only WFRP has."""

import re

from combat_es.kit import Kind, OneOf, Value
from combat_es.kit.turns import FREE, FULL, HALF
from combat_es.spelling import folded


class Damage(Kind[tuple[bool, int]]):
    """A weapon's damage. It loads as (whether the Strength Bonus counts, the number added)."""

    accepts = "sb, sb-3, sb+1 or a flat number"

    def parse(self, text: str) -> Value:
        compact = text.lower().replace(" ", "").replace("−", "-")
        if not re.fullmatch(r"sb([+-][0-9]{1,4})?|[+-]?[0-9]{1,4}", compact):
            raise ValueError(text)
        return compact if compact.startswith("sb") else int(compact)

    def load(self, stored: Value) -> tuple[bool, int]:
        text = str(stored)
        return text.startswith("sb"), int(text.removeprefix("sb") or 0)


class OffHand(OneOf):
    """What the off hand holds. A common weapon with no qualities counts as `weapon`."""

    PLAIN_WEAPONS = ("dagger", "knife", "sword", "axe", "hand weapon")

    def __init__(self) -> None:
        super().__init__("none", "weapon", "shield", "main-gauche", "buckler", "sword-breaker")

    def parse(self, text: str) -> str:
        return "weapon" if folded(text) in self.PLAIN_WEAPONS else super().parse(text)


class Time(Kind[int]):
    """A length of time in actions. It loads as a number of half actions."""

    accepts = "free, half, full, or so many full actions, as in 2-full"
    suggestions = ("free", "half", "full", "2-full")

    def parse(self, text: str) -> str:
        match = re.fullmatch(r"(free|half|full)|([1-9][0-9]?)[ -]?full", folded(text))
        if not match:
            raise ValueError(text)
        return match[1] or f"{match[2]}-full"

    def load(self, stored: Value) -> int:
        count, _, unit = str(stored).rpartition("-")
        return int(count or 1) * {"free": FREE, "half": HALF, "full": FULL}[unit]
