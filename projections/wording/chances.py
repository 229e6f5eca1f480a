"""Chances and unlikely rolls in words."""

from fractions import Fraction
from math import floor, log10
from typing import TYPE_CHECKING

from projections.wording import arithmetic

if TYPE_CHECKING:
    from projections.views.luck import LongShot


def percent(chance: Fraction | float) -> str:
    """Nothing that is possible is rounded to 0%, nor anything in doubt to 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{float(chance):.1%}"


def one_in(chance: Fraction | float) -> str:
    """`1 in 36`, to two figures."""
    times = 1 / Fraction(max(chance, 1e-300))
    digits = floor(log10(times))
    if not digits:
        return f"1 in {float(times):.2g}"
    return f"1 in {round(round(times, 1 - digits)):,}" if digits < 15 else f"1 in 10^{digits}"


def long_shot(shot: "LongShot") -> str:
    """What was rolled, in words that follow the roller's name."""
    rolled = f"rolled {arithmetic.faces(shot.faces)}"
    if (check := shot.check) is None:
        return f"{rolled} on {arithmetic.dice(len(shot.faces), shot.sides)} for {shot.key}"
    passed = sum(check.passed)
    result = f"passed {passed}" if len(check.passed) > 1 else ("failed", "passed")[passed]
    needed = arithmetic.bound(check.needed, check.over)
    return f"{rolled} for {shot.key} and {result}, needing {needed}"
