"""The board's status, cells, markers and places in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from combat_es.errors import listed
from combat_es.model.chronicle import spans
from combat_es.model.data import spelled
from combat_es.model.rulebook import Rulebook
from projections.views.board import Cell, Column, Marker, Row, Status
from projections.views.places import Place
from projections.views.squads import RowGroup
from projections.wording.words import capitalised, counted, flag

SHORT_DIGEST = 12


def status(shown: Status) -> str:
    """`Round 2: Gertrude is due, with 1 half action left`."""
    parts = [f"Round {shown.round}"] if shown.round else []
    if shown.winner:
        parts.append(f"only one side is left standing ({shown.winner})")
    elif shown.due:
        left = [counted(n, name.replace("-", " ").removesuffix("s")) for name, n in shown.left]
        borne = f" ({'; '.join(map(marker, shown.conditions))})" if shown.conditions else ""
        parts.append(
            f"{shown.due} is due{borne}" + (f", with {', '.join(left)} left" if left else "")
        )
    text = ": ".join(parts)
    return capitalised(text) if text.startswith("only") else text


def header(column: Column) -> str:
    return f"from {column.measured_from}" if column.measured_from else column.field


def legend(book: Rulebook, shown: Iterable[Column]) -> Iterator[str]:
    """What a column counts, for each tally from 0 that could be mistaken for the health."""
    for column in shown:
        entry = book.field(column.field)
        if entry and entry.role == "lasting" and entry.default == 0 and column.field != book.health:
            yield f"{column.field}: {entry.summary}"


def cell(shown: Cell) -> str:
    """`7/12`."""
    if shown.value is None:
        return ""
    return spelled(shown.value) + ("" if shown.full is None else f"/{shown.full}")


def marker(shown: Marker) -> str:
    """`prone`, `stunned for 2 rounds` or `critical 3`."""
    if shown.rounds is not None:
        return f"{shown.field} for {counted(shown.rounds, 'round')}"
    if isinstance(shown.value, bool):
        return flag(shown.field, shown.value)
    return f"{shown.label or shown.field} {spelled(shown.value)}"


def markers(row: Row) -> list[str]:
    return [*["out"] * row.is_out, *map(marker, row.markers)]


def group_name(group: RowGroup) -> str:
    """`Ork 1-3, 6 (4)`, `Boyz (5)`, or one fighter's name."""
    if len(group.rows) == 1:
        return group.name
    return " ".join(filter(None, (group.name, spans(group.numbers), f"({len(group.rows)})")))


def distance(place: Place) -> str:
    """`far or long from the rest`, or nothing if there is nobody else."""
    return f"{listed(place.distances)} from the rest" if place.distances else ""


def pairs(place: Place) -> list[str]:
    """`engaged: Ork with Ana and Brann`, for each distance."""
    return [f"{apart}: {'; '.join(_grouped(list(some)))}" for apart, some in place.pairs]


def _grouped(pairs: list[tuple[str, str]]) -> Iterator[str]:
    """The pairs in words, each listed once under the fighter who is in the most pairs."""
    while pairs:
        centre = Counter(chain.from_iterable(pairs)).most_common(1)[0][0]
        others = [other if one == centre else one for one, other in pairs if centre in (one, other)]
        yield f"{centre} with {listed(others, 'and')}"
        pairs = [pair for pair in pairs if centre not in pair]
