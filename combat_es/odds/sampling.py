"""The table that rolls seeded dice, for a line with too many paths to try them all."""

from collections.abc import Hashable
from random import Random
from typing import TypeVar

from combat_es.kit.dice import Dice, Faces, Reading
from combat_es.odds.base_table import SupposingTable
from combat_es.odds.budget import RUN
from combat_es.odds.distribution import Endings, Outcome, Tally, endings
from combat_es.odds.path_search import Walk

R = TypeVar("R", bound=Hashable)

SEED = 0


class SamplingTable(SupposingTable):
    """Each case is played `samples` times, from the same seed, so that cases compare fairly."""

    samples = 1

    def _explore(self, walk: Walk) -> Endings[None]:
        self.draft.walk, self._random = walk, Random(SEED)
        tally: Tally[tuple[None, Outcome]] = Tally()
        for _ in range(self.samples):
            walk.restart()
            self._play()
            tally.add((None, walk.outcome()), 1, self.samples)
            self._work.spend(RUN + len(walk.known))
        return endings(tally)

    def _roll_rest(self, shown: Faces, dice: Dice, read: Reading[R]) -> R:
        self._work.spend(RUN + dice.count)
        # Of Python's generators, only `random` is promised to be the same in every version.
        faces = [1 + int(self._random.random() * dice.sides) for _ in range(dice.count)]
        return read((*shown, *faces))
