"""What may come of a line, before it is played, and how far a played one fell from them."""

from fractions import Fraction
from math import sqrt

from msgspec import Struct

from combat_es.model.data import Value

ValueChances = dict[Value | None, Fraction]


class Prospect(Struct, frozen=True):
    """What one fighter stands to suffer. `hit` is None where the system does not say what a hit is.

    `loss` is how far the system's health field is expected to move.
    """

    side: str
    hit: Fraction | None
    hurt: Fraction
    out: Fraction
    loss: Fraction


class Case(Struct, frozen=True):
    """One way of making the open choices, under one `variant` (empty for the fight as it stands).

    `after` holds each field that can change, by fighter. Its chances and `unresolved` add up to 1.
    With `samples`, they are the shares of that many seeded plays.
    """

    variant: str
    choices: dict[str, str]
    unresolved: Fraction
    after: dict[str, dict[str, ValueChances]]
    prospects: dict[str, Prospect]
    samples: int = 0
    totals: ValueChances = {}
    """For a `roll` line, what the dice may come to."""

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def error(self) -> float:
        """How far off an estimated chance may be, 19 times in 20."""
        return 0.98 / sqrt(self.samples) if self.samples else 0.0

    @property
    def losses(self) -> dict[str, Fraction]:
        """The expected loss of each side."""
        sides: dict[str, Fraction] = {}
        for prospect in self.prospects.values():
            sides[prospect.side] = sides.get(prospect.side, 0) + prospect.loss
        return sides


class Odds(Struct, frozen=True):
    """`line` is played just after `step`. `waiting` is the number of a step that waits there."""

    line: str
    step: int
    health: str
    cases: tuple[Case, ...]
    waiting: int | None = None
    goes_on: bool = False
    """Whether these are the odds of the waiting step itself."""


class Swing(Struct, frozen=True):
    """What an exchange cost the other sides, less what it cost that of the fighter who acted."""

    step: int
    who: str
    expected: float
    actual: int


class Swings(Struct, frozen=True):
    """The exchange furthest from its expectation, of those that could be `weighed`."""

    furthest: Swing | None
    weighed: int
    exchanges: int
    health: str
