"""A what-if that has been played to its end."""

from msgspec import Struct

from combat_es.model.simulation import SimulatedCase, Simulation
from projections.views.comparison import Comparison, Sweep


class PlayOut(Struct, frozen=True):
    """A what-if, and a simulation whose one case plays it out."""

    comparison: Comparison
    simulation: Simulation

    @property
    def case(self) -> SimulatedCase:
        return self.simulation.cases[0]


class Ranking(Struct, frozen=True):
    """Every other reading played out. The cases are the fight as it is, and then `sweep.tried`."""

    sweep: Sweep
    simulation: Simulation

    @property
    def ranked(self) -> list[tuple[Comparison, SimulatedCase]]:
        """Each reading with its case, the one that moves the result most first."""
        pairs = zip(self.sweep.tried, self.simulation.cases[1:], strict=True)
        return sorted(pairs, key=lambda pair: -abs(pair[1].shift.size if pair[1].shift else 0))
