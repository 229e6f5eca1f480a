"""Each side's chance of winning, as the lines of a chart."""

from msgspec import Struct

from projections.views.chances import Chances
from projections.wording import simulation, swing

LEFT, RIGHT, TOP, BOTTOM = 36, 344, 8, 128
"""The edges of the plot, in the units of the template's `viewBox`."""
MOST_LABELS = 10


class Dot(Struct, frozen=True):
    x: float
    y: float
    title: str


class Tick(Struct, frozen=True):
    x: float
    label: str


class ChanceChart(Struct, frozen=True):
    """`lines` has each side's dots, and `turn` the left edge and the width of the turning point."""

    lines: dict[str, list[Dot]]
    ticks: list[Tick]
    unit: str
    turn: tuple[float, float] | None
    sentence: str
    method: str


def chance_chart(chances: Chances) -> ChanceChart:
    points, cases = chances.points, chances.simulation.cases
    gap = (RIGHT - LEFT) / max(1, len(points) - 1)
    xs = {point: round(LEFT + place * gap, 1) for place, point in enumerate(points)}
    lines = {
        side: [
            Dot(
                xs[point],
                round(BOTTOM - case.wins[side] * (BOTTOM - TOP), 1),
                f"{side}, {swing.moment(point)}: {swing.whole_percent(case.wins[side])}",
            )
            for point, case in zip(points, cases, strict=True)
            if side in case.wins
        ]
        for side in chances.sides
    }
    labelled = points[:: 1 + (len(points) - 1) // MOST_LABELS]
    turn, tactics = chances.turning_point, simulation.tactics(chances.simulation.assumptions)
    return ChanceChart(
        lines,
        [Tick(xs[point], swing.moment(point).split()[-1]) for point in labelled],
        "round" if points[-1].round else "step",
        (xs[turn.since], round(gap, 1)) if turn else None,
        swing.turning_point(chances),
        " ".join((simulation.precision(chances.simulation), "Tactics:", *tactics)),
    )
