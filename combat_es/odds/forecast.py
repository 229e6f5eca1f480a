"""Every case of one line from one state: exact if that is not too much work, or else estimated."""

import sys

from msgspec import Struct

from combat_es.kit.system import System
from combat_es.language.statements import Declaration
from combat_es.model.odds import Case
from combat_es.model.state import State
from combat_es.odds import budget
from combat_es.odds.base_table import SupposingTable
from combat_es.odds.branching import BranchingTable
from combat_es.odds.budget import TooMuchWork, Work
from combat_es.odds.choices import Plan, plans
from combat_es.odds.summary import summarised
from combat_es.progress import Progress

TOO_MUCH = (TooMuchWork, RecursionError)
"""Each bout or wound of a long run nests its stage a few calls deeper."""

MOST_SAMPLES, FEWEST_SAMPLES, TRIAL_SAMPLES = 10_000, 100, 20


class Forecast(Struct, frozen=True):
    """It `rests_on` these fighters, by id, and these options."""

    cases: list[Case]
    rests_on: set[str]


def forecast(
    system: System,
    state: State,
    given: Declaration,
    *,
    asked: str = "",
    progress: Progress | None = None,
) -> Forecast:
    """The choice `asked` is compared even if it has a default."""
    allowed = Work(budget.EXACT, _part(progress, 0))
    try:
        return _cases(system, BranchingTable(system, state, given, allowed, asked))
    except TOO_MUCH:
        return _estimate(system, state, given, asked, _part(progress, budget.EXACT))


def first_case(system: System, state: State, given: Declaration, allowed: Work) -> Forecast:
    """The exact odds when each open choice is the first legal one."""
    table, plan = BranchingTable(system, state, given, allowed), Plan()
    case = summarised(system, state, table.endings(plan), plan, 0)
    return Forecast([case], table.rests_on)


def _estimate(
    system: System,
    state: State,
    given: Declaration,
    asked: str,
    progress: Progress | None,
) -> Forecast:
    """A short trial finds how many plays of each case the work allows."""
    from combat_es.odds.sampling import SamplingTable

    def sampled(samples: int, spent: Work) -> Forecast:
        table = SamplingTable(system, state, given, spent, asked)
        table.samples = samples
        return _cases(system, table, samples)

    trial = Work(sys.maxsize)
    sampled(TRIAL_SAMPLES, trial)
    affordable = budget.SAMPLING * TRIAL_SAMPLES // trial.done
    samples = max(FEWEST_SAMPLES, min(MOST_SAMPLES, round(affordable, -2)))
    expected = trial.done * samples // TRIAL_SAMPLES

    def report(done: int, _: int) -> None:
        if progress:
            progress(budget.SAMPLING * min(done, expected) // expected, budget.SAMPLING)

    return sampled(samples, Work(sys.maxsize, report))


def _cases(system: System, table: SupposingTable, samples: int = 0) -> Forecast:
    state = table.draft.state
    cases = [summarised(system, state, table.endings(plan), plan, samples) for plan in plans()]
    table.check_given_choices()
    return Forecast(cases, table.rests_on)


def _part(progress: Progress | None, before: int) -> Progress | None:
    """The exact attempt and the estimate, as two parts of one job."""
    if progress is None:
        return None
    return lambda done, _: progress(before + done, budget.EXACT + budget.SAMPLING)
