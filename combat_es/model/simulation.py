"""The results of playing a fight on many times."""

from math import sqrt

from msgspec import Struct

Z = 1.96
"""How many standard errors make half of a 95% interval."""


class Shift(Struct, frozen=True):
    """How a case differs from the first, on the same dice, for the side that it moves most.

    Of the `runs`, the side won `gained` only in this case, and `lost` only in the first.
    """

    side: str
    gained: int
    lost: int
    runs: int

    @property
    def size(self) -> float:
        return (self.gained - self.lost) / self.runs

    @property
    def error(self) -> float:
        """Half of the 95% interval of `size`."""
        return Z * sqrt((self.gained + self.lost) / self.runs - self.size**2) / sqrt(self.runs)

    @property
    def is_real(self) -> bool:
        """Whether chance alone gives such a shift less than 1 time in 20, by McNemar's test."""
        return abs(self.gained - self.lost) - 1 > Z * sqrt(self.gained + self.lost)


class SimulatedCase(Struct, frozen=True):
    """How the runs of one case ended. Chances are shares of the runs.

    Attributes:
        changes: What makes it differ from the fight as it is.
        wins: Each side's chance, by its name.
        undecided: The chance that the rounds ran out, or that nobody was left.
        rounds: The mean round in which a run ended.
        usual_rounds: The rounds between which the middle 80% of the runs ended.
        out: Each fighter's chance of ending out of the fight, by his name.
        shift: How it differs from the first case. The first has none.
    """

    changes: tuple[str, ...]
    runs: int
    wins: dict[str, float]
    undecided: float
    rounds: float
    usual_rounds: tuple[int, int]
    out: dict[str, float]
    shift: Shift | None = None

    @property
    def error(self) -> float:
        """Half of the widest 95% interval of a side's chance, by Wilson's formula."""
        spread = max(chance * (1 - chance) for chance in self.wins.values())
        return Z * sqrt(spread * self.runs + Z * Z / 4) / (self.runs + Z * Z)

    @property
    def reach(self) -> float:
        """How far a side's true chance may be from its share. Near 0 or 1 it is all on one side."""
        lean = max(abs(chance - 0.5) for chance in self.wins.values()) * Z * Z / (self.runs + Z * Z)
        return self.error + lean


class OwnTactics(Struct, frozen=True):
    """The `tactics` and `targets` fields that some fighters share. Either may be empty.

    There are no `names` if everyone shares them.
    """

    names: tuple[str, ...]
    actions: str
    targets: str


class Assumptions(Struct, frozen=True):
    """The tactics of a simulation. `usual` is empty if every fighter has actions of his own."""

    usual: str
    choices: str
    own: tuple[OwnTactics, ...]
    has_usual_targets: bool


class Simulation(Struct, frozen=True):
    """Cases that were played on the same dice, from just after `step`.

    A run is undecided after `most_rounds` further rounds. `is_over` if none was left to play.
    """

    step: int
    seed: str
    most_rounds: int
    cases: tuple[SimulatedCase, ...]
    assumptions: Assumptions
    is_over: bool = False

    @property
    def runs(self) -> int:
        return self.cases[0].runs
