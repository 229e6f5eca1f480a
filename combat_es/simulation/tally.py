"""Counting how runs end. Counts add up in any order, so the processes used make no difference."""

from collections import Counter
from collections.abc import Mapping
from itertools import accumulate

from combat_es.model.simulation import Shift, SimulatedCase
from combat_es.simulation.player import Ending


class Tally:
    """The endings of one case."""

    def __init__(self) -> None:
        self.winners: Counter[tuple[str | None, str | None]] = Counter()
        """By the winner in the first case and the winner in this one."""
        self.rounds: Counter[int] = Counter()
        self.out: Counter[str] = Counter()

    def count(self, ending: Ending, first_winner: str | None) -> None:
        self.winners[first_winner, ending.winner] += 1
        self.rounds[ending.round] += 1
        self.out.update(ending.out)

    def add(self, other: "Tally") -> None:
        self.winners += other.winners
        self.rounds += other.rounds
        self.out += other.out

    def case(
        self,
        changes: tuple[str, ...],
        sides: Mapping[str, str],
        names: Mapping[str, str],
        *,
        is_first: bool,
    ) -> SimulatedCase:
        """`sides` has each side's name by its folded one, and `names` each fighter's by his id."""
        runs, wins = self.rounds.total(), Counter[str | None]()
        for (_, winner), count in self.winners.items():
            wins[winner] += count
        shifts = [self._shift(side, name, runs) for side, name in sides.items()]
        return SimulatedCase(
            changes,
            runs,
            {name: wins[side] / runs for side, name in sides.items()},
            wins[None] / runs,
            sum(round * count for round, count in self.rounds.items()) / runs,
            (self._round_by(0.1 * runs), self._round_by(0.9 * runs)),
            {name: self.out[who] / runs for who, name in names.items()},
            None if is_first else max(shifts, key=lambda shift: abs(shift.size)),
        )

    def _shift(self, side: str, name: str, runs: int) -> Shift:
        pairs = self.winners.items()
        gained = sum(count for (was, now), count in pairs if now == side != was)
        lost = sum(count for (was, now), count in pairs if was == side != now)
        return Shift(name, gained, lost, runs)

    def _round_by(self, runs: float) -> int:
        """The first round by which so many runs had ended."""
        rounds = sorted(self.rounds)
        ended = accumulate(self.rounds[round] for round in rounds)
        return next(round for round, count in zip(rounds, ended, strict=True) if count >= runs)
