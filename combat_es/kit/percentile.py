"""Percentile tests, for every system that rolls a d100 at or under a number."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from combat_es.kit.dice import D100, Faces
from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Key, Rule
from combat_es.kit.table import Table, Target
from combat_es.model.arithmetic import Sum

R = TypeVar("R", bound=Hashable)
T = TypeVar("T")

Chart = Sequence[tuple[int, T]]
"""Rows of a table, each with the highest roll that gives it."""


def with_bands(needed: Sum, width: int, rule: Rule) -> Target:
    """The lowest `width` rolls always pass, and as many of the highest always fail."""
    return Target(needed, always=range(1, width + 1), never=range(101 - width, 101), automatic=rule)


def passes(table: Table[Any, Any], who: Fighter, key: Key, needed: Sum) -> bool:
    return table.test(who, key, D100, Target(needed))


def read_test(
    table: Table[Any, Any],
    who: Fighter,
    key: Key,
    needed: Sum | Target,
    read: Callable[[bool, int], R],
) -> R:
    """A test where more than passing matters: `read` gets whether it passed, and the roll."""
    against = table.modified(who, key, needed if isinstance(needed, Target) else Target(needed))
    judge = against.judge()

    def reading(faces: Faces) -> R:
        return read(judge(faces[0]), faces[0])

    return table.roll(who, key, D100, reading, against)


def degrees(roll: int, needed: int) -> int:
    """The whole tens by which a test passed or failed."""
    return abs(needed - roll) // 10


def bonus(characteristic: int) -> int:
    return characteristic // 10


def swapped(roll: int) -> int:
    """The roll with its two digits exchanged: 8 gives 80, and 100 stays 100."""
    return roll if roll == 100 else roll % 10 * 10 + roll // 10


def look_up(chart: Chart[T], roll: int) -> T:
    """The row for a roll. One above the chart gets the last row."""
    return next((row for highest, row in chart if roll <= highest), chart[-1][1])
