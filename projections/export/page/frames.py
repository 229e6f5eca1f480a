"""The board at every step, with each distinct part of it kept once."""

from collections.abc import Hashable
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.views import board, places
from projections.wording import board as words
from projections.wording.questions import asked

PRESENCE = ("name", "out", "removed")
"""The fields, besides positions, that decide who is listed in a place."""


class BoardPart(Struct, frozen=True):
    """`kind` names the place on the board where it goes, and the macro that draws it."""

    kind: str
    value: Hashable


class Frames:
    """The boards of one fight. A frame is the numbers of the parts that make up one board.

    Call `frame` for every step, in order. Distances number the square of the fighters, so the
    places are worked out only after a step that changes them, and the rows are drawn from a copy
    of the state that leaves positions out.

    Attributes:
        parts: Every distinct part so far, with its number.
        latest: The parts of the latest frame.
        changed: The ids of the fighters whose rows the latest step changed.
    """

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self.parts: dict[BoardPart, int] = {}
        self.latest: list[BoardPart] = []
        self.changed: list[str] = []
        self._is_position = cache(partial(places.is_position, book))
        self._without_positions = State()
        self._places: list[BoardPart] = []
        self._looks: dict[str, Hashable] = {}

    def frame(self, state: State, step: Step) -> str:
        self._follow(state, step)
        shown = self._for_rows(state)
        columns = board.columns(self._book, shown)
        status, rows = board.status(self._book, shown), board.rows(self._book, shown, columns)
        if status.winner or all(row.is_out for row in rows):
            status = replace(status, due=None)
        self._note_changes(columns, rows)
        self.latest = [BoardPart("status", words.status(status))]
        if rows:
            self.latest += [BoardPart("headers", columns), *(BoardPart("row", row) for row in rows)]
        self.latest += self._places
        if step.question:
            self.latest.append(BoardPart("waiting", asked(self._book, state, step.question)))
        return " ".join(str(self.parts.setdefault(part, len(self.parts))) for part in self.latest)

    @property
    def order(self) -> list[str]:
        """The ids of the fighters on the latest board, from the top."""
        return list(self._looks)

    @property
    def glossary(self) -> dict[str, str]:
        """What each column holds, by its header, where the rules say."""
        headers = (part.value for part in self.parts if isinstance(part.value, tuple))
        fields = (c.field for columns in headers for c in columns if not c.measured_from)
        return {field: entry.summary for field in fields if (entry := self._book.field(field))}

    def _note_changes(self, columns: tuple[board.Column, ...], rows: tuple[board.Row, ...]) -> None:
        """A distance is left out, as it changes with whoever is due though nobody has moved."""
        own = sum(not column.measured_from for column in columns)
        looks: dict[str, Hashable] = {
            row.id: (row.name, row.side, row.cells[:own], row.markers, row.is_out) for row in rows
        }
        self.changed = [who for who, look in looks.items() if look != self._looks.get(who)]
        self._looks = looks

    def _follow(self, state: State, step: Step) -> None:
        """Bring the places and the copy of the state up to date with a step."""
        has_moved = False
        for effect in step.effects:
            if self._is_position(effect.field):
                has_moved = True
            else:
                self._without_positions.put(effect.who, effect.field, effect.new)
                has_moved |= effect.field in PRESENCE
        if has_moved:
            self._places = [BoardPart("place", place) for place in places.places(self._book, state)]

    def _for_rows(self, state: State) -> State:
        """The state with no positions but the distances from whoever is due, which are a column."""
        field = places.distance_field(self._book)
        if field is None or state.turn is None:
            return self._without_positions
        shown, column = self._without_positions.copy(), f"{field}.{state.turn}"
        for who in state.names:
            shown.put(who, column, state.get(who, column))
        return shown
