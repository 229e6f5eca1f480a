"""What a line can turn out to be."""

from msgspec import Struct

from combat_es.language.words import Pair
from combat_es.model.lines import Answer, Edit, Line


class Declaration(Struct, frozen=True):
    """A line that makes a step, with the answers that it brings."""

    line: Line
    text: str
    answers: tuple[Answer, ...] = ()


class Expectation(Struct, frozen=True):
    """An `expect` line: values for one fighter, or with no `who` for the fight."""

    who: str | None
    values: tuple[Edit, ...]


class Opening(Struct, frozen=True):
    """A `fight` line. Its options cannot be read until its system is known."""

    text: str
    name: str
    rules: str | None
    session: str | None
    earlier: str | None
    keep: str | None
    precedents: bool
    secret: bool
    quiet: bool
    reason: str
    options: tuple[Pair, ...]
