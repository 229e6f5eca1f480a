"""The odds of one line from one state: exact within the budget, and estimated beyond it."""

import sys

from msgspec import Struct

from combat_es.kit.system import System
from combat_es.language.statements import Declaration
from combat_es.model.odds import Case
from combat_es.model.state import State
from combat_es.odds import budget
from combat_es.odds.base_table import BaseTable
from combat_es.odds.branching import BranchingTable
from combat_es.odds.budget import Budget, OverBudget
from combat_es.odds.choices import ChoicePlan, plans
from combat_es.odds.summary import summarise
from combat_es.progress import Progress

TOO_COSTLY = (OverBudget, RecursionError)
"""What ends an exact attempt. A long run of bouts or wounds can exhaust the call stack."""

MOST_SAMPLES, FEWEST_SAMPLES, TRIAL_SAMPLES = 10_000, 100, 20
EXACT_SHARE = 80
"""The percentage of the progress bar that is for the exact attempt."""


class Forecast(Struct, frozen=True):
    """A case for each plan. `rests_on` has the fighter ids and options that they depend on."""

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
    """The odds of a line under every way of making its open choices.

    The choice whose key is `asked` counts as open even if it has a default.
    """
    allowed = Budget(budget.EXACT, _phase_progress(progress, 0, EXACT_SHARE))
    try:
        return _cases(system, BranchingTable(system, state, given, allowed, asked))
    except TOO_COSTLY:
        units = max(budget.SAMPLING, allowed.spent // 4)
        report = _phase_progress(progress, EXACT_SHARE, 100)
        return _estimate(system, state, given, asked, units, report)


def first_case(system: System, state: State, given: Declaration, allowed: Budget) -> Forecast:
    """The exact odds when each open choice is the first legal one."""
    table, plan = BranchingTable(system, state, given, allowed), ChoicePlan()
    case = summarise(system, state, table.endings(plan), plan, 0)
    return Forecast([case], table.rests_on)


def _estimate(
    system: System,
    state: State,
    given: Declaration,
    asked: str,
    units: int,
    progress: Progress | None,
) -> Forecast:
    """Sampled odds. A short trial first finds how many samples the `units` allow."""
    from combat_es.odds.sampling import SamplingTable

    def sampled(samples: int, allowed: Budget) -> Forecast:
        table = SamplingTable(system, state, given, allowed, asked)
        table.samples = samples
        return _cases(system, table, samples)

    trial = Budget(sys.maxsize)
    sampled(TRIAL_SAMPLES, trial)
    affordable = units * TRIAL_SAMPLES // trial.spent
    samples = max(FEWEST_SAMPLES, min(MOST_SAMPLES, round(affordable, -2)))
    expected = trial.spent * samples // TRIAL_SAMPLES

    def report(done: int, _: int) -> None:
        if progress:
            progress(min(done, expected), expected)

    return sampled(samples, Budget(sys.maxsize, report))


def _cases(system: System, table: BaseTable, samples: int = 0) -> Forecast:
    state = table.draft.state
    cases = [summarise(system, state, table.endings(plan), plan, samples) for plan in plans()]
    table.check_given_choices()
    return Forecast(cases, table.rests_on)


def _phase_progress(progress: Progress | None, first: int, last: int) -> Progress | None:
    """Report a phase, exact or sampled, as the part of the whole between two percentages."""
    if progress is None:
        return None
    return lambda done, total: progress(first + (last - first) * done // total, 100)
