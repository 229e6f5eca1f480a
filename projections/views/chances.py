"""The swing of a fight: each side's chance of winning, round by round."""

from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from combat_es.model.lines import ActionLine
from combat_es.model.simulation import SimulatedCase, Simulation
from projections.secrecy.seen import Seen
from projections.views.rounds import with_rounds

MOST_POINTS = 30


class Point(NamedTuple):
    """The fight just after a step: before any action, at the end of a round, or of an exchange."""

    step: int
    round: int | None
    is_start: bool = False


class TurningPoint(Struct, frozen=True):
    """The stretch in which a side's chance rose most."""

    side: str
    since: Point
    until: Point
    before: SimulatedCase
    after: SimulatedCase


class Chances(Struct, frozen=True):
    """A simulation with one case for each of the points."""

    points: tuple[Point, ...]
    simulation: Simulation

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(side for case in self.simulation.cases for side in case.wins))

    @property
    def turning_point(self) -> TurningPoint | None:
        """For the side that leads at the end. None if no rise is beyond the margin of error."""
        cases = self.simulation.cases
        side = max(cases[-1].wins, key=cases[-1].wins.__getitem__)
        stretches = [
            TurningPoint(side, *points, before, after)
            for points, (before, after) in zip(pairwise(self.points), pairwise(cases), strict=True)
            if after.wins.get(side, 0) - before.wins.get(side, 0) > before.error + after.error
        ]
        return max(stretches, key=_rise, default=None)


def _rise(stretch: TurningPoint) -> float:
    return stretch.after.wins[stretch.side] - stretch.before.wins.get(stretch.side, 0)


def points(fight: Seen) -> list[Point]:
    """The start, and the end of each round. A long fight has them evenly thinned out.

    Where no rounds are kept, each exchange stands for one.
    """
    ends: dict[object, Point] = {}
    stretch: object = None
    for round, step, _ in with_rounds(fight):
        if isinstance(step.line, ActionLine) and step.line.who:
            stretch = round or f"exchange {step.number}"
            played = round
        elif stretch is None:
            played = None
        ends[stretch] = Point(step.number, played, stretch is None)
    found = list(ends.values())
    if len(found) <= MOST_POINTS:
        return found
    return [found[n * (len(found) - 1) // (MOST_POINTS - 1)] for n in range(MOST_POINTS)]
