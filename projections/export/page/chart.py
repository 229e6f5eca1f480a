"""Each fighter's health over the fight, as the paths of a small chart."""

from collections.abc import Sequence

from msgspec import Struct

from combat_es.model.chronicle import Chronicle
from combat_es.model.health import usual_health
from combat_es.model.state import is_fighter

Points = list[tuple[int, int | None]]


class Strip(Struct, frozen=True):
    """One fighter's line. A step is one unit wide and the chart 100 high.

    `last` is None if the value is now hidden, and `fell_at` is a position on the timeline.
    """

    name: str
    side: str
    line: str
    area: str
    first: int
    last: int | None
    fell_at: int | None


class HealthChart(Struct, frozen=True):
    """Every strip has the same scale, from `bottom` to `top`."""

    field: str
    bottom: int
    top: int
    strips: tuple[Strip, ...]


def chart(fight: Chronicle, order: Sequence[str]) -> HealthChart | None:
    """The strips are in the `order` of these ids, and then come those who were removed."""
    known = {name for fields in fight.state.fields.values() for name in fields}
    field = fight.book.health or usual_health(known)
    series: dict[str, Points] = {}
    falls: dict[str, int | None] = {}
    for position, step in enumerate(fight.steps):
        changes = {
            (e.who, e.field): e.new
            for e in step.effects
            if e.field in (field, "out") and is_fighter(e.who)
        }
        for (who, name), new in changes.items():
            if name == field and (type(new) is int or who in series):
                series.setdefault(who, []).append((position, new if type(new) is int else None))
            elif name == "out":
                falls[who] = position if new else None
    values = {who: [v for _, v in points if v is not None] for who, points in series.items()}
    if not values:
        return None
    bottom = min(0, *map(min, values.values()))
    top = max(1, *map(max, values.values()))
    strips = (
        Strip(
            fight.state.name(who),
            str(fight.state.get(who, "side") or ""),
            *_paths(series[who], len(fight.steps), bottom, top),
            values[who][0],
            series[who][-1][1],
            falls.get(who),
        )
        for who in dict.fromkeys((*order, *series))
        if who in series
    )
    return HealthChart(field.replace("-", " "), bottom, top, tuple(strips))


def _paths(points: Points, end: int, bottom: int, top: int) -> tuple[str, str]:
    """A line that steps at each change, and the area under it. A hidden stretch is a gap."""
    line, area, is_drawing = "", "", False
    for (start, value), (stop, _) in zip(points, [*points[1:], (end, None)], strict=True):
        if value is not None:
            height = f"{100 * (top - value) / (top - bottom):.0f}"
            line += f"V{height}H{stop}" if is_drawing else f"M{start} {height}H{stop}"
            area += f"M{start} 100V{height}H{stop}V100Z"
        is_drawing = value is not None
    return line, area
