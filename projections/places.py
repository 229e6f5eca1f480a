"""Who is where, for a system that keeps positions. The rulebook says which fields hold them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct

from combat_es.errors import listed
from combat_es.model.data import spelled
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from projections.text import Line, Span, columns, dim, strong, width

NAMES_WIDTH = 50


class Place(Struct, frozen=True):
    """Those who stand in one place.

    `distance` is from those elsewhere, such as "far or long". `pairs` are those within it who are
    not at the usual distance, such as "engaged: Ork with Ana and Brann".
    """

    name: str
    fighters: tuple[str, ...]
    distance: str
    pairs: tuple[str, ...]


def distance_field(book: Rulebook) -> str | None:
    """The field that says how far one fighter is from another."""
    return _placed(book, per_fighter=True)


def is_position(book: Rulebook, field: str) -> bool:
    """Whether a stored field holds a fighter's place, or a distance from another fighter."""
    entry = book.field(field)
    return entry is not None and entry.board == "place"


def _placed(book: Rulebook, *, per_fighter: bool) -> str | None:
    placed = (name for name, entry in book.fields.items() if entry.board == "place")
    return next((name for name in placed if book.fields[name].per_fighter == per_fighter), None)


def places(book: Rulebook, state: State) -> Iterator[Place]:
    """Each place that has someone standing in it."""
    if (field := _placed(book, per_fighter=False)) is None:
        return
    where = {
        who: spelled(place)
        for who in state.names
        if (place := state.get(who, field)) is not None and not state.get(who, "out")
    }
    distance = distance_field(book)
    for name in sorted(set(where.values()), key=lambda name: (len(name), name)):
        here = [who for who, place in where.items() if place == name]
        elsewhere = [who for who, place in where.items() if place != name]
        yield Place(
            name,
            tuple(map(state.name, here)),
            _apart(state, distance, here, elsewhere) if distance else "",
            tuple(_pairs(book, state, distance, here)) if distance else (),
        )


def _apart(state: State, field: str, here: Sequence[str], elsewhere: Sequence[str]) -> str:
    names = [f"{field}.{other}" for other in elsewhere]
    values = dict.fromkeys(chain.from_iterable(map(state.fields[who].get, names) for who in here))
    return listed(spelled(value) for value in values if value is not None)


def _pairs(book: Rulebook, state: State, field: str, here: Sequence[str]) -> Iterator[str]:
    usual = (None, book.fields[field].default)
    by_value: dict[str, list[tuple[str, str]]] = {}
    positions = {f"{field}.{who}": position for position, who in enumerate(here)}
    for position, one in enumerate(here):
        # The usual distance is seldom stored, so this visits few of the pairs.
        fields = state.fields[one]
        for name in sorted(positions.keys() & fields.keys(), key=positions.__getitem__):
            if positions[name] > position and fields[name] not in usual:
                pair = state.name(one), state.name(here[positions[name]])
                by_value.setdefault(spelled(fields[name]), []).append(pair)
    for value, pairs in by_value.items():
        yield f"{value}: {'; '.join(_grouped(pairs))}"


def _grouped(pairs: list[tuple[str, str]]) -> Iterator[str]:
    """The pairs in words, each listed once under the fighter who is in the most pairs."""
    while pairs:
        centre = Counter(chain.from_iterable(pairs)).most_common(1)[0][0]
        others = [other if one == centre else one for one, other in pairs if centre in (one, other)]
        yield f"{centre} with {listed(others, 'and')}"
        pairs = [pair for pair in pairs if centre not in pair]


def lines(shown: Sequence[Place]) -> list[Line]:
    rows: list[list[Line]] = []
    for place in shown:
        told: list[Line] = [*_wrapped(place.fighters)]
        if place.distance:
            told[-1] = [told[-1], dim(f"  ({place.distance} from the rest)")]
        told += [Span(pair, "warn") for pair in place.pairs]
        rows.append([[dim("Place "), strong(place.name)], told[0]])
        rows += [["", line] for line in told[1:]]
    return columns(rows)


def _wrapped(names: Sequence[str]) -> Iterator[str]:
    """Unlike `textwrap`, it never breaks a line inside a name."""
    line, *others = names
    for name in others:
        if width(f"{line}, {name}") > NAMES_WIDTH:
            yield f"{line},"
            line = name
        else:
            line += f", {name}"
    yield line
