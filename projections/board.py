"""The board: who is due, how and where everyone stands, and what is awaited."""

from collections.abc import Iterator

from msgspec import Struct

from combat_es.model.chronicle import Chronicle
from combat_es.model.data import spelled
from combat_es.model.rulebook import Rulebook
from combat_es.model.sheet import public_value
from combat_es.model.state import State
from combat_es.spelling import folded
from projections import places, working
from projections.places import Place
from projections.text import Line, Span, capitalised, columns, counted, dim, flag, strong

SHORT_DIGEST = 12


class Row(Struct, frozen=True):
    name: str
    side: str
    cells: tuple[str, ...]
    conditions: tuple[str, ...]
    is_due: bool
    is_out: bool


class Board(Struct, frozen=True):
    """Each row has a cell for each of `headers`. Only some systems have `places`."""

    status: str
    headers: tuple[str, ...]
    rows: tuple[Row, ...]
    places: tuple[Place, ...] = ()


def board(book: Rulebook, state: State) -> Board:
    present = state.names
    headers = [
        name
        for name, entry in book.fields.items()
        if entry.board in ("column", "order") and any(name in state.fields[who] for who in present)
    ]
    sides = _spellings(state)
    fields = {name: name for name in headers} | _distance_from_due(book, state)
    rows = (
        Row(
            present[who],
            sides.get(folded(str(state.get(who, "side") or "")), ""),
            tuple(_cell(book, state, who, name) for name in fields.values()),
            tuple(conditions(book, state, who)),
            who == state.turn,
            bool(state.get(who, "out")),
        )
        for who in _in_turn_order(book, state)
    )
    return Board(status(book, state), tuple(fields), tuple(rows), tuple(places.places(book, state)))


def _in_turn_order(book: Rulebook, state: State) -> list[str]:
    """Those who have no place in the order yet come last, as they arrived."""
    first, then = (
        [name for name, entry in book.fields.items() if entry.board == placement]
        for placement in ("order", "tiebreak")
    )

    def rank(who: str) -> tuple[bool, list[int]]:
        if all(state.get(who, name) is None for name in first):
            return True, []
        return False, [-int(state.get(who, name) or 0) for name in (*first, *then)]

    return sorted(state.names, key=rank)


def _spellings(state: State) -> dict[str, str]:
    """Each side as it was first written."""
    sides = [str(fields["side"]) for fields in state.fields.values() if "side" in fields]
    return {folded(side): side for side in reversed(sides)}


def _distance_from_due(book: Rulebook, state: State) -> dict[str, str]:
    """The header and the field of a column for how far each is from whoever is due."""
    field = places.distance_field(book)
    if field is None or state.turn is None:
        return {}
    return {f"from {state.name(state.turn)}": f"{field}.{state.turn}"}


def status(book: Rulebook, state: State) -> str:
    """`Round 2: Gertrude is due, with 1 half action left`."""
    parts = [f"Round {state.round}"] if state.round else []
    if side := winner(state):
        parts.append(f"only one side is left standing ({side})")
    elif who := state.turn:
        left = [
            counted(value, name.replace("-", " ").removesuffix("s"))
            for name, entry in book.fields.items()
            if entry.board == "due" and isinstance(value := state.get(who, name), int) and value
        ]
        parts.append(
            f"{state.name(who)} is due" + (f", with {', '.join(left)} left" if left else "")
        )
    text = ": ".join(parts)
    return capitalised(text) if text.startswith("only") else text


def winner(state: State) -> str | None:
    """The one side that is still standing, once another has fallen or left."""
    sides: dict[str, tuple[str, bool]] = {}
    for fields in state.fields.values():
        if side := str(fields.get("side", "")):
            name, stands = sides.get(folded(side), (side, False))
            sides[folded(side)] = name, stands or not fields.get("out")
    standing = [name for name, stands in sides.values() if stands]
    return standing[0] if len(standing) == 1 < len(sides) else None


def conditions(book: Rulebook, state: State, who: str) -> Iterator[str]:
    if state.get(who, "out"):
        yield "out"
    yield from (words for _, words in notable_fields(book, state, who))


def notable_fields(book: Rulebook, state: State, who: str) -> Iterator[tuple[str, str]]:
    """Those that are worth a glance, with their words. One that the rules do not know always is."""
    for name, value in state.fields[who].items():
        entry = book.field(name)
        if entry is None or (entry.board == "condition" and value != entry.default):
            shown = spelled(public_value(book, state, name, value))
            yield name, flag(name, value) if isinstance(value, bool) else f"{name} {shown}"


def _cell(book: Rulebook, state: State, who: str, name: str) -> str:
    value = public_value(book, state, name, state.get(who, name))
    entry = book.field(name)
    full = state.get(who, entry.starts_as) if entry else None
    return "" if value is None else spelled(value) + ("" if full is None else f"/{full}")


def lines(fight: Chronicle) -> list[Line]:
    shown = board(fight.book, fight.state)
    facts = (
        f"{fight.book.name}, step {fight.steps[-1].number}, digest {fight.digest[:SHORT_DIGEST]}"
    )
    top: list[Line] = [[strong(fight.listing.name), dim(f"  ({facts})")]]
    top += [shown.status, ""] if shown.status else [""]
    top += _table(shown) if shown.rows else ["Nobody is here yet. Record `add NAME` for each."]
    if shown.places:
        top += ["", *places.lines(shown.places)]
    if question := fight.question:
        top += ["", Span(f"Waiting: {working.asked(fight.book, fight.state, question)}", "warn")]
    return top


def _table(shown: Board) -> list[Line]:
    header: list[Line] = [" ", *map(dim, ("fighter", "side", *shown.headers)), ""]
    rows: list[list[Line]] = [header]
    for row in shown.rows:
        name = Span(row.name, "dim" if row.is_out else "strong" if row.is_due else "")
        notes = Span(", ".join(row.conditions), "bad" if row.is_out else "warn")
        rows.append([strong(">" if row.is_due else ""), name, row.side, *row.cells, notes])
    numeric = [
        3 + column
        for column in range(len(shown.headers))
        if not any(row.cells[column][:1].isalpha() for row in shown.rows)
    ]
    return columns(rows, right=numeric)
