"""The board at every step, with each distinct part of it kept once."""

from collections.abc import Hashable

from msgspec import Struct

from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections import board, working


class Part(Struct, frozen=True):
    """`kind` names the place on the board where it goes, and the macro that draws it."""

    kind: str
    value: Hashable


class Frames:
    """A frame is the numbers of the parts that make up one board."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self.parts: dict[Part, int] = {}
        self.latest: list[Part] = []

    def frame(self, state: State, step: Step) -> str:
        shown = board.board(self._book, state)
        self.latest = [Part("status", shown.status)]
        if shown.rows:
            self.latest += [Part("headers", shown.headers), *(Part("row", r) for r in shown.rows)]
        self.latest += (Part("place", place) for place in shown.places)
        if step.question:
            self.latest.append(Part("waiting", working.asked(self._book, state, step.question)))
        return " ".join(str(self.parts.setdefault(part, len(self.parts))) for part in self.latest)
