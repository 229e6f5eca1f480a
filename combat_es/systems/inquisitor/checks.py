"""Percentile tests and their margins, and how fractions are rounded."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from combat_es import kit
from combat_es.kit import D100, Key, Rule, Sum, Target, Term, Tests, percentile
from combat_es.kit.sums import TEST
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.options import WIDEST_BAND

R = TypeVar("R", bound=Hashable)

TESTS = Rule(
    "test",
    "A test passes on a d100 at or under its target. 01-05 always pass and 96-00 always fail.",
    "unchecked",
)
MARGINS = Rule(
    "margin", "A test passes or fails by the gap between its roll and its modified target, "
    "and by nothing if an automatic result went against the numbers.", "reading",
)  # fmt: skip
FRACTIONS = Rule("fractions", "Fractions round to the nearest whole number, halves up.", "base")

PARTS = {2: "half", 5: "a fifth", 10: "a tenth"}


class Share(NamedTuple):
    """A part of a number, and the working that goes in a term's note."""

    value: int
    note: str


def target_of(table: Inquisitor, needed: Sum) -> Target:
    bands_can_matter = not WIDEST_BAND <= needed.total <= 100 - WIDEST_BAND
    return percentile.with_bands(needed, table.options.automatic if bands_can_matter else 0, TESTS)


def read_test(
    table: Inquisitor, who: Character, key: Key, needed: Sum, read: Callable[[bool, int], R]
) -> R:
    """What `read` makes of whether the test passed, and of the roll."""
    return percentile.read_test(table, who, key, target_of(table, needed), read)


def passes(table: Inquisitor, who: Character, key: Key, needed: Sum) -> bool:
    return table.test(who, key, D100, target_of(table, needed))


def to_pass(
    table: Inquisitor, who: Character, key: Key, label: str, first: Term, *own: Term
) -> Sum:
    """The number for a test that has no named sum of its own, with the modifiers to all tests."""
    return table.gather(kit.TESTS, who, None, first, *own, key=key, label=label)


CALLED_TESTS = Tests(
    {label.lower(): label for label in ("WS", "BS", "S", "T", "I", "Wp", "Sg", "Nv", "Ld")},
    lambda table, who, field, needed: passes(table, who, TEST, needed),
)


def passed_by(target: int, roll: int) -> int:
    return max(0, target - roll)


def failed_by(target: int, roll: int) -> int:
    return max(0, roll - target)


def half(table: Inquisitor, number: int) -> Share:
    """Half, wherever the house rules call for it."""
    if number % 2 == 0:
        return Share(number // 2, f"half of {number}")
    way = table.options.halves
    return Share(number // 2 + (way == "up"), f"half of {number}, rounded {way}")


def nearest(number: int, divisor: int) -> int:
    return (2 * number + divisor) // (2 * divisor)


def derived(name: str, rule: Rule, who: Character, label: str, number: int, divisor: int) -> Sum:
    """A value that the base game takes from a characteristic, such as a fifth of Toughness."""
    value = nearest(number, divisor)
    note = f"{PARTS[divisor]} of {label} {number}"
    if number % divisor:
        note += ", rounded up" if value * divisor > number else ", rounded down"
    return Sum.of(name, rule.term(f"{label}/{divisor}", value, who, note))
