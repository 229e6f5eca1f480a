"""Playing scenarios on the same dice, and summing up how they end."""

from collections import defaultdict
from collections.abc import Sequence

from combat_es.kit.system import System
from combat_es.model.runs import Runs
from combat_es.model.simulation import Assumptions, OwnTactics, Simulation
from combat_es.model.state import State
from combat_es.progress import Progress
from combat_es.simulation.batch import Batch, after_record
from combat_es.simulation.checks import check_playable, check_runs, sides_of
from combat_es.simulation.driver import Preferences, preferences
from combat_es.simulation.player import Player
from combat_es.simulation.scenario import Scenario
from combat_es.simulation.workers import play_all


def experiment(
    system: System, scenarios: Sequence[Scenario], step: int, runs: Runs, progress: Progress | None
) -> Simulation:
    """Play each scenario as often as `runs` says. The others are compared with the first."""
    check_runs(runs)
    states = [_shown(system, scenario) for scenario in scenarios]
    for state in states:
        check_playable(system, state)
    tallies = play_all(Batch(system, scenarios, runs), progress)
    cases = tuple(
        tally.case(scenario.changes, sides_of(state), state.names, is_first=tally is tallies[0])
        for scenario, state, tally in zip(scenarios, states, tallies, strict=True)
    )
    is_over = not any(each.left or _is_contested(each.state) for each in scenarios)
    return Simulation(
        step, runs.seed, runs.most_rounds, cases, _assumed(system, states[0]), is_over
    )


def _shown(system: System, scenario: Scenario) -> State:
    """A state with all who will have taken part, less those whom the scenario is without."""
    state = after_record(system, scenario, "")[0].copy()
    for who in scenario.without:
        state.put(who, "side", None)
    return state


def _is_contested(state: State) -> bool:
    standing = (who for who in state.names if not state.get(who, "out"))
    return len({state.side_key(who) for who in standing}) > 1


def _assumed(system: System, state: State) -> Assumptions:
    player = Player(system, state, 0)
    alike: defaultdict[Preferences, list[str]] = defaultdict(list)
    for fighter in player.table.standing:
        alike[preferences(system, fighter)].append(fighter.name)
    return Assumptions(
        "" if all(each.actions for each in alike) else player.tactics.summary,
        player.tactics.choices,
        tuple(
            OwnTactics(tuple(names) if len(alike) > 1 else (), ",".join(each.actions), each.targets)
            for each, names in alike.items()
            if any(each)
        ),
        not all(each.targets for each in alike),
    )
