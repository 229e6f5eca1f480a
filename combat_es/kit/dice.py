"""Dice, dice expressions, and how likely each way of reading them is."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod
from typing import Generic, TypeVar

from combat_es import limits
from combat_es.errors import Refused
from combat_es.model.data import Data

R = TypeVar("R", bound=Hashable)
Faces = tuple[int, ...]
Reading = Callable[[Faces], R]
"""What a rule wants to know of a roll. It must not depend on the order of the faces."""

MOST_CHECKED = 5_000


class Stepped(Data, Generic[R], frozen=True):
    """A reading of the total that changes, if at all, only just after each of the `edges`.

    The odds then try one total between each two edges, in place of every roll.
    """

    of_total: Callable[[int], R]
    edges: tuple[int, ...]

    def __call__(self, faces: Faces) -> R:
        return self.of_total(sum(faces))


class Dice(Data, frozen=True):
    """A handful of like dice."""

    count: int
    sides: int

    def __post_init__(self) -> None:
        limits.at_most(limits.DICE, self.count, "dice in one roll")
        limits.at_most(limits.FACES, self.sides, "faces on a die")

    def __str__(self) -> str:
        return f"{self.count if self.count != 1 else ''}d{self.sides}"

    @property
    def multisets(self) -> int:
        """How many different rolls there are, leaving order aside."""
        return comb(self.count + self.sides - 1, self.count)

    def rolls(self) -> tuple[list[Faces], list[int]]:
        """The different rolls, and in how many of the `sides ** count` ways each comes up."""
        return _multisets(self)

    def can_differ(self, read: Reading[R]) -> bool:
        """Whether the roll has more than one reading. A huge pool is assumed to."""
        lowest = read((1,) * self.count)
        if read((self.sides,) * self.count) != lowest or self.multisets > MOST_CHECKED:
            return True
        return any(read(faces) != lowest for faces in self.rolls()[0])

    def totals(self) -> dict[int, int]:
        """The readings of `sum`, without listing the rolls."""
        ways = [1]
        for _ in range(self.count):
            running = [0] * self.sides + list(accumulate(ways + [0] * (self.sides - 1)))
            ways = [high - low for low, high in zip(running, running[self.sides :], strict=False)]
        return dict(enumerate(ways, self.count))


D3, D6, D10, D100 = Dice(1, 3), Dice(1, 6), Dice(1, 10), Dice(1, 100)


@lru_cache(maxsize=32)
def _multisets(dice: Dice) -> tuple[list[Faces], list[int]]:
    rolls = list(combinations_with_replacement(range(1, dice.sides + 1), dice.count))
    orders = factorial(dice.count)
    return rolls, [orders // prod(map(factorial, Counter(faces).values())) for faces in rolls]


class Expression(Data, frozen=True):
    """Dice and a number, added up: `2d6+d4-1`. Each handful has its sign, 1 or -1."""

    handfuls: tuple[tuple[int, Dice], ...]
    bonus: int = 0

    def __str__(self) -> str:
        text = "".join(f"{'+' if sign > 0 else '-'}{dice}" for sign, dice in self.handfuls)
        return (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")


_PART = r"(\d{0,9})d(\d{1,9}|%)|(\d{1,9})"
_EXPRESSION = re.compile(rf"[+-]?(?:{_PART})(?:[+-](?:{_PART}))*", re.ASCII)


@lru_cache(maxsize=256)
def expression(text: str) -> Expression:
    compact = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower())
    if not _EXPRESSION.fullmatch(compact):
        raise Refused(f'"{text[:60]}" is not a dice expression.', "Write it like d6 or 2d10+3.")
    handfuls, bonus = [], 0
    for signed, count, sides, number in re.findall(rf"([+-]?)(?:{_PART})", compact):
        sign = -1 if signed == "-" else 1
        if number:
            bonus += sign * int(number)
            continue
        dice = Dice(int(count or 1), 100 if sides == "%" else int(sides))
        if not (dice.count and dice.sides):
            raise Refused(f"{dice} cannot be rolled.", "Write it like d6 or 2d10+3.")
        handfuls.append((sign, dice))
    limits.at_most(limits.DICE, sum(dice.count for _, dice in handfuls), "dice in one roll")
    limits.at_most(limits.NUMBER, abs(bonus), "points in a dice expression")
    return Expression(tuple(handfuls), bonus)


def face(text: str, sides: int, key: str) -> int:
    """The face that was typed. The zeros on a d10 and a d100 are their highest faces."""
    if (text, sides) in (("0", 10), ("00", 100), ("000", 100)):
        return sides
    if text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= sides:
        return int(text)
    raise Refused(
        f"A d{sides} has no face {text[:60]}.", f"Give {key} as a number from 1 to {sides}."
    )
