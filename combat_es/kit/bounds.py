"""The least and the most that dice can come to."""

from combat_es.kit.dice import Expression


def bounds(dice: Expression) -> tuple[int, int]:
    lowest = highest = dice.bonus
    for sign, handful in dice.handfuls:
        ends = sign * handful.count, sign * handful.count * handful.sides
        lowest, highest = lowest + min(ends), highest + max(ends)
    return lowest, highest
