"""Dice, dice expressions, and how likely each way of reading them is."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod
from operator import ge, gt, le, lt
from typing import Generic, NoReturn, TypeVar

from combat_es import limits
from combat_es.errors import Refused
from combat_es.model.data import Data

R = TypeVar("R", bound=Hashable)
Faces = tuple[int, ...]
FaceReader = Callable[[Faces], R]
"""What a rule wants to know of a roll. It must not depend on the order of the faces."""

Reading = FaceReader[R]
"""Its name in 1.0, for plug-ins."""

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

    def can_differ(self, read: FaceReader[R]) -> bool:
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


COMPARISONS = {">=": ge, "<=": le, ">": gt, "<": lt}
_KEEPS = ("kh", "kl", "dh", "dl")


class ExpressionPart(Data, frozen=True):
    """Dice or a fighter's `field` within an expression, multiplied by `times`, which has the sign.

    `notation` is how the dice are read: added up if it is empty, or else `kh`, `kl`, `dh`, `dl` or
    a comparison, each with its `number`; `!` to explode; `dF`, rolled as d3; or `d66`.
    """

    times: int
    dice: Dice | None
    notation: str = ""
    number: int = 0
    field: str = ""

    @property
    def is_plain(self) -> bool:
        """Whether it is dice that are simply added or taken away."""
        return self.dice is not None and not self.notation and abs(self.times) == 1

    @property
    def kept(self) -> int:
        """How many of the dice count."""
        count = self.dice.count if self.dice else 0
        if self.notation not in _KEEPS:
            return count
        return self.number if self.notation.startswith("k") else count - self.number

    @property
    def label(self) -> str:
        """The part as it is typed, without its sign."""
        text = str(self.dice or self.field)
        if self.notation == "dF":
            text = text.removesuffix("3") + "F"
        elif self.notation not in ("", "d66"):
            text += self.notation + ("" if self.notation == "!" else str(self.number))
        return text if abs(self.times) == 1 else f"{text}*{abs(self.times)}"


class Expression(Data, frozen=True):
    """Dice and a number, added up: `2d6+d4-1`. Each handful has its sign, 1 or -1.

    Roll one with `Table.total`, which also takes every `Formula`.
    """

    handfuls: tuple[tuple[int, Dice], ...]
    bonus: int = 0

    @property
    def parts(self) -> tuple[ExpressionPart, ...]:
        """All but the bonus, in the order rolled."""
        return tuple([ExpressionPart(sign, dice) for sign, dice in self.handfuls])

    @property
    def has_dice(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        text = "".join(f"{'+' if part.times > 0 else '-'}{part.label}" for part in self.parts)
        return (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")


class Formula(Expression, frozen=True):
    """An expression that does more than add dice up, such as `4d6kh3` or `d20+dex`.

    A rule that reads its `handfuls` would get a wrong total, so doing that refuses the line.
    """

    written: tuple[ExpressionPart, ...] = ()

    @property
    def parts(self) -> tuple[ExpressionPart, ...]:
        return self.written

    @property  # type: ignore[misc]
    def handfuls(self) -> NoReturn:
        raise Refused(f"This rule cannot use {self}.", "It takes plain dice, such as 2d10+3.")


_HINT = "Write it like d6, 2d10+3, 4d6kh3, d6!, 5d10>=8 or d20+dex."
_WORD = r"(?!d(?:\d|%|f\b))[^\W\d]\w*"
_PART = re.compile(
    rf"""(?P<sign>[+-])
    (?: (?P<count>[0-9]{{0,9}}) d (?P<sides>[0-9]{{1,9}}|%|f\b)
        (?: \s* (?P<keep>k[hl]?|d[hl]) (?P<kept>[0-9]{{0,9}})
          | (?P<compare>[<>]=?) (?P<needed>[0-9]{{1,9}})
          | (?P<explode>!) )?
      | (?P<number>[0-9]{{1,9}})
      | (?P<field>{_WORD}(?:-{_WORD})*) )
    (?: \* (?P<times>[0-9]{{1,9}}) )?""",
    re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans({"–": "-", "−": "-", "×": "*", "≥": ">=", "≤": "<="})


@lru_cache(maxsize=256)
def expression(text: str, *, d66: bool = True) -> Expression:
    """The expression that the text spells. Without `d66`, a d66 is one die of 66 faces."""
    compact = " ".join(text.lower().translate(_TYPOGRAPHY).split())
    compact = re.sub(r" ?([-+*<>=!]) ?", r"\1", compact).replace("+-", "-")
    compact = compact if compact.startswith(("+", "-")) else f"+{compact}"
    parts: list[ExpressionPart] = []
    bonus = at = 0
    while at < len(compact):
        match = _PART.match(compact, at)
        # A field comes after dice, so that a stray word is never taken for one.
        if not match or (match["field"] and not parts):
            raise Refused(f'"{text[:60]}" is not a dice expression.', _HINT)
        at, times = match.end(), int(match["sign"] + (match["times"] or "1"))
        if not times:
            raise Refused("Anything times 0 is 0.", "Leave that part out.")
        if match["number"]:
            bonus += times * int(match["number"])
        elif match["field"]:
            parts.append(ExpressionPart(times, None, field=match["field"].replace("_", "-")))
        else:
            parts.append(_dice_part(match, times, d66))
    thrown = [(part.times, part.dice) for part in parts if part.dice]
    limits.at_most(limits.DICE, sum(dice.count for _, dice in thrown), "dice in one roll")
    most = sum(abs(times) * dice.count * dice.sides for times, dice in thrown)
    limits.at_most(limits.NUMBER, max(most, abs(bonus)), "points in a dice expression")
    if all(part.is_plain for part in parts):
        return Expression(tuple(thrown), bonus)
    return Formula((), bonus, tuple(parts))


def _dice_part(match: re.Match[str], times: int, d66: bool) -> ExpressionPart:
    sides = {"%": 100, "f": 3}.get(match["sides"]) or int(match["sides"])
    dice = Dice(int(match["count"] or 1), sides)
    if not (dice.count and dice.sides):
        raise Refused(f"{dice} cannot be rolled.", _HINT)
    notation = match["keep"] or match["compare"] or match["explode"] or ""
    if special := "dF" if match["sides"] == "f" else "d66" if d66 and sides == 66 else "":
        if notation:
            raise Refused(f"A {special} cannot take {notation}.", f"Write it like 2{special}+1.")
        return ExpressionPart(times, dice, special)
    number = int(match["kept"] or match["needed"] or bool(match["keep"]))
    part = ExpressionPart(times, dice, "kh" if notation == "k" else notation, number)
    if notation == "!" and sides == 1:
        raise Refused(f"{part.label} would explode for ever.", "Use a die of two or more faces.")
    if not 1 <= part.kept <= dice.count:
        raise Refused(f"{part.label} must keep from 1 to {dice.count} of its dice.", _HINT)
    return part


def face(text: str, sides: int, key: str) -> int:
    """The face that was typed. The zeros on a d10 and a d100 are their highest faces.

    A d100 may be given as its two dice, tens and units: `40+7`.
    """
    if sides == 100 and (both := re.fullmatch(r"([0-9]?0)\+([0-9])", text)):
        return int(both[1]) + int(both[2]) or 100
    if (text, sides) in (("0", 10), ("00", 100), ("000", 100)):
        return sides
    if text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= sides:
        return int(text)
    raise Refused(
        f"A d{sides} has no face {text[:60]}.", f"Give {key} as a number from 1 to {sides}."
    )
