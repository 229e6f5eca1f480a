"""The turning point of a fight, in words."""

from projections.views.chances import Chances, Point, TurningPoint
from projections.wording.words import owning


def whole_percent(chance: float) -> str:
    """Only what happened in every run, or in none, is put as 100% or 0%."""
    return f"{round(100 * chance) if chance in (0, 1) else max(1, min(99, round(100 * chance)))}%"


def moment(point: Point) -> str:
    """`start`, `round 3`, or where no rounds are kept, `step 7`."""
    if point.is_start:
        return "start"
    return f"round {point.round}" if point.round else f"step {point.step}"


def turning_point(chances: Chances) -> str:
    if (turn := chances.turning_point) is None:
        case = chances.simulation.cases[-1]
        side = max(case.wins, key=case.wins.__getitem__)
        return (
            f"The fight had no turning point: {owning(side)} chance of winning "
            f"never rose by much, and stood at {whole_percent(case.wins[side])} at the last."
        )
    was, now = (whole_percent(case.wins.get(turn.side, 0)) for case in (turn.before, turn.after))
    return (
        f"The turning point was {_stretch(turn)}, which took {owning(turn.side)} chance of "
        f"winning from {was} to {now}."
    )


def _stretch(turn: TurningPoint) -> str:
    first, last = (turn.since.round or 0) + 1, turn.until.round
    return f"rounds {first} to {last}" if last and last > first else moment(turn.until)
