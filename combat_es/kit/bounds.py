"""The least and the most that dice can come to."""

from combat_es import limits
from combat_es.kit.dice import COMPARISONS, Expression, ExpressionPart


def bounds(dice: Expression) -> tuple[int, int]:
    """The lowest and highest totals. A field or an exploding die is bounded only by the limits."""
    lowest = highest = dice.bonus
    for part in dice.parts:
        ends = [part.times * end for end in _ends(part)]
        lowest, highest = lowest + min(ends), highest + max(ends)
    return lowest, highest


def _ends(part: ExpressionPart) -> tuple[int, int]:
    if part.dice is None:
        return -limits.NUMBER, limits.NUMBER
    count, sides = part.dice.count, part.dice.sides
    match part.notation:
        case "d66":
            return 11 * count, 66 * count
        case "dF":
            return -count, count
        case "!":
            return count, count * sides * limits.CHAIN
        case notation if notation in COMPARISONS:
            passes = [COMPARISONS[notation](face, part.number) for face in (1, sides)]
            return count * all(passes), count * any(passes)
        case _:
            return part.kept, part.kept * sides
