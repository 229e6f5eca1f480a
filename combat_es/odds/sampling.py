"""Estimated odds, from seeded dice, for a line with too many paths to try them all."""

from collections.abc import Hashable
from random import Random
from typing import TypeVar

from combat_es.kit.dice import Dice, FaceReader, Faces
from combat_es.odds.base_table import BaseTable
from combat_es.odds.budget import RUN_COST
from combat_es.odds.distribution import ChanceTotals, RuleResults, Writes, endings
from combat_es.odds.path_search import PathSearch

R = TypeVar("R", bound=Hashable)

SEED = 0


class SamplingTable(BaseTable):
    """A table that plays each case `samples` times, from one seed so that they compare fairly."""

    samples = 1

    def _explore(self, search: PathSearch) -> RuleResults[None]:
        self.draft.search, self._random = search, Random(SEED)
        tally: ChanceTotals[tuple[None, Writes]] = ChanceTotals()
        for _ in range(self.samples):
            search.restart()
            self._play()
            tally.add((None, search.writes()), 1, self.samples)
            self._budget.spend(RUN_COST + len(search.known))
        return endings(tally)

    def _roll_rest(self, given_faces: Faces, dice: Dice, read: FaceReader[R]) -> R:
        self._budget.spend(RUN_COST + dice.count)
        # Of Python's generators, only `random` is promised to be the same in every version.
        faces = [1 + int(self._random.random() * dice.sides) for _ in range(dice.count)]
        return read((*given_faces, *faces))
