"""Playing numbered runs of every scenario, in one process."""

from collections.abc import Hashable, Sequence

from combat_es.kit.system import System
from combat_es.model.house_rules import stored_rulings
from combat_es.model.runs import Runs
from combat_es.model.state import State, is_fighter
from combat_es.simulation.driver import Notes, notes_of
from combat_es.simulation.memo import NODES
from combat_es.simulation.player import Ending, Player
from combat_es.simulation.scenario import Replay, Scenario
from combat_es.simulation.tally import Tally

MOST_PLAYERS = 32


class Batch:
    """A run's dice depend only on the seed and its number, and are the same in every scenario."""

    def __init__(self, system: System, scenarios: Sequence[Scenario], runs: Runs) -> None:
        self.system, self.scenarios, self.runs = system, scenarios, runs
        self._players: dict[Hashable, Player] = {}
        self._casts = [_cast(scenario.state) for scenario in scenarios]
        # The memos share the room of four, so that many cases take no more memory than a few.
        self._nodes = NODES * 4 // max(4, len(set(self._casts)))

    def play(self, numbers: range) -> list[Tally]:
        """A tally of these runs for each scenario."""
        tallies = [Tally() for _ in self.scenarios]
        for number in numbers:
            seed = f"{self.runs.seed}/{number}"
            endings = [self._ending(*each, seed) for each in enumerate(self.scenarios)]
            for tally, ending in zip(tallies, endings, strict=True):
                tally.count(ending, endings[0].winner)
        return tallies

    def _ending(self, place: int, scenario: Scenario, seed: str) -> Ending:
        state, notes = after_record(self.system, scenario, seed)
        cast = _cast(state) if scenario.left else self._casts[place]
        if cast not in self._players:
            if len(self._players) >= MOST_PLAYERS:
                self._players.clear()
            self._players[cast] = Player(self.system, state, self._nodes)
        return self._players[cast].finish(state, notes, seed, self.runs.most_rounds)


def after_record(system: System, scenario: Scenario, seed: str) -> tuple[State, Notes]:
    """Where one run stands once its recorded steps are played."""
    if not scenario.left:
        return scenario.state, scenario.notes
    replay = Replay(system, scenario, seed)
    for planned in scenario.left:
        replay.take(planned)
    return replay.state, notes_of(replay.steps)


def _cast(state: State) -> Hashable:
    """All that a `Player` takes to be fixed. States that agree in it can share one."""
    fighters = tuple(
        (who, *[state.get(who, field) for field in ("side", "tactics", "targets")])
        for who in state.names
    )
    weapons = frozenset(
        (who, field) for who in state.names for field in state.fields[who] if _is_of_weapon(field)
    )
    options, rulings = frozenset(state.options.items()), frozenset(stored_rulings(state))
    return tuple(filter(is_fighter, state.fields)), fighters, weapons, options, rulings


def _is_of_weapon(field: str) -> bool:
    return "." in field and "#" not in field
