"""Playing a stored fight on: from a state, from a what-if, and from the end of each round."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from combat_es.api.stored_fight import StoredFight
from combat_es.engine.revision_plan import Planned, for_new_steps, plan
from combat_es.errors import Refused
from combat_es.kit.system import System
from combat_es.model.chronicle import Chronicle, StepName
from combat_es.model.revision import Changes
from combat_es.model.runs import Runs
from combat_es.model.simulation import Simulation
from combat_es.model.state import State
from combat_es.odds.variants import label, varied_states
from combat_es.progress import Progress
from combat_es.simulation.checks import check_playable
from combat_es.simulation.experiment import experiment
from combat_es.simulation.scenario import Scenario, prepared, take_off


def simulate(
    fight: StoredFight,
    at: StepName | None,
    texts: Sequence[str],
    runs: Runs,
    progress: Progress | None,
    secrets: Collection[str] | None = None,
    without: Collection[str] = (),
    known: Chronicle | None = None,
) -> Simulation:
    """The fight as it is, and under each of the changes in `texts`.

    `secrets` and `known` are as for the odds, and `without` has the ids of fighters to leave out.
    """
    whole = fight.chronicle if at is None else fight.chronicle.until(at)
    scenarios = list(_scenarios(fight.system, whole, texts, secrets, without, known))
    return experiment(fight.system, scenarios, whole.steps[-1].number, runs, progress)


def play_out(
    fight: StoredFight,
    whatifs: Sequence[Changes],
    runs: Runs,
    progress: Progress | None,
    without: Collection[str] = (),
    known: Chronicle | None = None,
) -> Simulation:
    """A case for each what-if, played to its end. `known` is as for `Fight.whatif`."""
    system, whole, number = fight.system, fight.chronicle, fight.next_number
    scenarios = []
    for changes in whatifs:
        planned = plan(whole, for_new_steps(changes, number), number, known)
        finished = len(planned) - bool(whole.question)
        keep = next((n for n, each in enumerate(planned) if each.is_changed), finished)
        kept = whole.steps[:keep]
        scenarios.append(
            prepared(system, changes.spelled, State(kept), kept, planned[keep:], without)
        )
    return experiment(system, scenarios, whole.steps[-1].number, runs, progress)


def simulate_after(
    fight: StoredFight, steps: Mapping[int, Collection[str]], runs: Runs, progress: Progress | None
) -> tuple[list[int], Simulation]:
    """A case for the fight just after each of the steps, less the fighters given for that step.

    Also returns the steps that could be played on. Early ones may lack a side or a field.
    """
    system, whole = fight.system, fight.chronicle
    scenarios: dict[int, Scenario] = {}
    for step, without in steps.items():
        try:
            scenario = next(_scenarios(system, whole.until(step), (), None, without))
            check_playable(system, scenario.state)
        except Refused:
            if not scenarios and step == list(steps)[-1]:
                raise
        else:
            scenarios[step] = scenario
    playable = list(scenarios)
    return playable, experiment(system, list(scenarios.values()), playable[-1], runs, progress)


def _scenarios(
    system: System,
    fight: Chronicle,
    texts: Sequence[str],
    secrets: Collection[str] | None,
    without: Collection[str],
    known: Chronicle | None = None,
) -> Iterator[Scenario]:
    """A waiting step is finished anew in each run, with the dice that it already has."""
    left = [Planned(step.number, step) for step in fight.steps[-1:] if step.question]
    fight = (
        fight.until(fight.steps[-2].number) if left else replace(fight, state=fight.state.copy())
    )
    take_off(system, fight.state, without)
    yield prepared(system, (), fight.state, fight.steps, left, without)
    for variant, state in varied_states(system, fight, texts, secrets, known):
        changes = [label((pair,)) for pair in variant]
        yield prepared(system, changes, state, fight.steps, left, without)
