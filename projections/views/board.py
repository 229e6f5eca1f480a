"""The board: who is due, how and where everyone stands, and what is awaited."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.chronicle import Summary
from combat_es.model.conditions import conditions
from combat_es.model.data import Value
from combat_es.model.defences import defences_left
from combat_es.model.events import Question
from combat_es.model.health import ADDED_WITH, stated_maximum, usual_health
from combat_es.model.rulebook import ROUNDS, Rulebook
from combat_es.model.sheet import public_name, public_value
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.model.unseen import is_unseen
from combat_es.spelling import folded
from projections.secrecy.seen import Seen
from projections.views.labels import label
from projections.views.places import Place, distance_field, places

INITIATIVE = "initiative"


class Marker(Struct, frozen=True):
    """A condition, a stance or another field that is worth a glance. `rounds` is its time left."""

    field: str
    value: Value | None
    rounds: int | None = None
    label: str = ""


class Status(Struct, frozen=True):
    """How far the fight has come. `left` is what the fighter who is `due` still has.

    `conditions` are those that he was given, which are announced as he comes due.
    """

    round: int | None
    due: str | None
    left: tuple[tuple[str, int], ...]
    winner: str | None
    conditions: tuple[Marker, ...] = ()


class Column(Struct, frozen=True):
    """A field of everyone's. With `measured_from`, it is the distance from that fighter."""

    field: str
    measured_from: str | None = None


class Cell(Struct, frozen=True):
    """A value, and the most that it can be. Either is None if there is none, or it is hidden."""

    value: Value | None
    full: Value | None


class Row(Struct, frozen=True):
    """One fighter. `defences` are those with a limit a round that he still has, such as a parry."""

    id: str
    name: str
    side: str
    cells: tuple[Cell, ...]
    markers: tuple[Marker, ...]
    is_due: bool
    is_out: bool
    defences: tuple[str, ...] = ()


class Board(Struct, frozen=True):
    """The fight at one moment. Each part is worked out when it is read, as a great battle has many.

    `fight` is a snapshot with just the latest step.
    """

    fight: Seen

    @property
    def summary(self) -> Summary:
        """The fight's name, step and digest, and every field of every fighter."""
        return self.fight.summary()

    @property
    def status(self) -> Status:
        return status(self.fight.book, self.fight.state)

    @property
    def columns(self) -> tuple[Column, ...]:
        return columns(self.fight.book, self.fight.state)

    @property
    def rows(self) -> tuple[Row, ...]:
        """The fighters in turn order, each with a cell for each of `columns`."""
        book, state = self.fight.book, self.fight.state
        shown = rows(book, state, self.columns)
        limited = [name for name, defence in book.defences.items() if defence.used_in]
        if not (limited and state.round):
            return shown
        return tuple(
            row
            if row.id in self.fight.incomplete
            else replace(
                row, defences=tuple(d for d in defences_left(book, state, row.id) if d in limited)
            )
            for row in shown
        )

    @property
    def places(self) -> tuple[Place, ...]:
        """Who is where, in a system that keeps positions."""
        return tuple(places(self.fight.book, self.fight.state))

    @property
    def question(self) -> Question | None:
        return self.fight.question

    @property
    def step(self) -> Step:
        """The latest step."""
        return self.fight.steps[-1]


def board(fight: Seen) -> Board:
    return Board(replace(fight, steps=(fight.steps[-1],), state=fight.state.copy(), audit=()))


def status(book: Rulebook, state: State) -> Status:
    who = state.turn
    left = tuple(
        (name, value)
        for name, entry in book.fields.items()
        if who and entry.board == "due" and isinstance(value := state.get(who, name), int) and value
    )
    borne = tuple(Marker(c.name, True, c.rounds) for c in conditions(state, who)) if who else ()
    return Status(state.round, who and state.name(who), left, winner(state), borne)


def winner(state: State) -> str | None:
    """The one side that is still standing, once another has fallen or left."""
    sides = _spellings(state)
    standing = {_side(state, who) for who in state.names if not state.get(who, "out")} - {""}
    if len(standing) != 1:
        return None
    has_rival = any(_side(state, who) not in ("", *standing) for who in state.fields)
    return sides[standing.pop()] if has_rival else None


def columns(book: Rulebook, state: State) -> tuple[Column, ...]:
    present = state.names
    shown = [
        Column(name)
        for name, entry in book.fields.items()
        if entry.board in ("column", "order") and any(name in state.fields[who] for who in present)
    ]
    shown += map(Column, _tracked(book, state))
    if (field := distance_field(book)) and state.turn:
        shown.append(Column(f"{field}.{state.turn}", state.name(state.turn)))
    return tuple(shown)


def rows(book: Rulebook, state: State, shown: tuple[Column, ...]) -> tuple[Row, ...]:
    sides, due = _spellings(state), None if winner(state) else state.turn
    return tuple(
        Row(
            who,
            state.name(who),
            sides[_side(state, who)],
            tuple(_cell(book, state, who, column.field) for column in shown),
            tuple(each for each in markers(book, state, who) if Column(each.field) not in shown),
            who == due and not state.get(who, "out"),
            bool(state.get(who, "out")),
        )
        for who in _in_turn_order(book, state)
    )


def markers(book: Rulebook, state: State, who: str) -> Iterator[Marker]:
    """The fields that are worth a glance. One that the rules do not know always is."""
    fields = state.fields[who]
    if is_unseen(book, state, who):
        yield Marker("unseen", True)
    for name, value in fields.items():
        entry = book.field(name)
        is_notable = entry is None or (entry.board == "condition" and value != entry.default)
        if is_notable and (public := public_name(book, state, name)):
            rounds = fields.get(ROUNDS + public)
            left = rounds if isinstance(rounds, int) else None
            yield Marker(public, public_value(book, state, name, value), left, label(book, name))


def _tracked(book: Rulebook, state: State) -> list[str]:
    """Where the rules name no health, the usual fields get columns once there are rounds."""
    if book.health or not state.round:
        return []
    used = {name for who in state.names for name in state.fields[who] if name not in book.fields}
    return [name for name in (INITIATIVE, usual_health(used)) if name in used]


def _in_turn_order(book: Rulebook, state: State) -> list[str]:
    """Those who have no place in the order yet come last, as they arrived."""
    first, then = (
        [name for name, entry in book.fields.items() if entry.board == placement]
        for placement in ("order", "tiebreak")
    )

    first = first or [name for name in _tracked(book, state) if name == INITIATIVE]

    def rank(who: str) -> tuple[bool, list[int]]:
        if all(state.get(who, name) is None for name in first):
            return True, []
        return False, [
            -n if isinstance(n := state.get(who, name), int) else 0 for name in (*first, *then)
        ]

    return sorted(state.names, key=rank)


def _spellings(state: State) -> dict[str, str]:
    """Each side that is present, as its first fighter spells it."""
    return {_side(state, who): str(state.get(who, "side") or "") for who in reversed(state.names)}


def _side(state: State, who: str) -> str:
    return folded(str(state.get(who, "side") or ""))


def _cell(book: Rulebook, state: State, who: str, name: str) -> Cell:
    entry = book.field(name)
    if entry:
        full = state.get(who, entry.starts_as)
    elif name == usual_health(fields := state.fields[who]):
        full = stated_maximum(fields) or fields.get(ADDED_WITH)
    else:
        full = None
    return Cell(public_value(book, state, name, state.get(who, name)), full)
