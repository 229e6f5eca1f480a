"""Who is where, for a system that keeps positions. The rulebook says which fields hold them."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct

from combat_es.model.data import spelled
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State


class Place(Struct, frozen=True):
    """Those who stand in one place, by name.

    Attributes:
        distances: How far they are from those elsewhere, each distance once.
        pairs: The pairs within it who are not at the usual distance, under their distance.
    """

    name: str
    fighters: tuple[str, ...]
    distances: tuple[str, ...]
    pairs: tuple[tuple[str, tuple[tuple[str, str], ...]], ...]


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
            _apart(state, distance, here, elsewhere) if distance else (),
            tuple(_pairs(book, state, distance, here)) if distance else (),
        )


def _apart(
    state: State, field: str, here: Sequence[str], elsewhere: Sequence[str]
) -> tuple[str, ...]:
    names = [f"{field}.{other}" for other in elsewhere]
    values = dict.fromkeys(chain.from_iterable(map(state.fields[who].get, names) for who in here))
    return tuple(spelled(value) for value in values if value is not None)


def _pairs(
    book: Rulebook, state: State, field: str, here: Sequence[str]
) -> Iterator[tuple[str, tuple[tuple[str, str], ...]]]:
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
        yield value, tuple(pairs)
