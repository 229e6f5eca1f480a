"""`simulate --json` and `whatif --play-out --json`. Chances are shares of the runs."""

from typing import NotRequired, TypedDict

from combat_es.model.simulation import SimulatedCase, Simulation
from projections.json import comparison
from projections.json.shapes import printed_by
from projections.views.play_out import PlayOut, Ranking
from projections.wording.simulation import tactics, verdict

PLACES = 6


class DifferenceData(TypedDict):
    side: str
    size: float
    error: float
    real: bool


SimulatedCaseData = TypedDict(
    "SimulatedCaseData",
    {
        "with": list[str],
        "wins": dict[str, float],
        "undecided": float,
        "error": float,
        "rounds": float,
        "out": dict[str, float],
        "difference": NotRequired[DifferenceData],
    },
)


class RunsData(TypedDict):
    runs: int
    seed: str
    most_rounds: int
    tactics: list[str]


@printed_by("simulate")
class SimulationData(RunsData):
    step: int
    cases: list[SimulatedCaseData]


class PlayedData(comparison.ComparisonData):
    play_out: SimulatedCaseData


@printed_by("whatif")
class PlayOutData(PlayedData, RunsData):
    verdict: str


@printed_by("whatif")
class RankingData(PlayedData, RunsData):
    tried: list[PlayedData]


def data(simulation: Simulation) -> SimulationData:
    cases = list(map(_case, simulation.cases))
    return SimulationData(**_runs(simulation), step=simulation.step, cases=cases)


def play_out(played: PlayOut) -> PlayOutData:
    return PlayOutData(
        **comparison.data(played.comparison),
        play_out=_case(played.case),
        verdict=verdict(played),
        **_runs(played.simulation),
    )


def ranking(found: Ranking) -> RankingData:
    return RankingData(
        **comparison.data(found.sweep.unchanged),
        play_out=_case(found.simulation.cases[0]),
        tried=[PlayedData(**comparison.data(c), play_out=_case(case)) for c, case in found.ranked],
        **_runs(found.simulation),
    )


def _runs(simulation: Simulation) -> RunsData:
    return {
        "runs": simulation.runs,
        "seed": simulation.seed,
        "most_rounds": simulation.most_rounds,
        "tactics": list(tactics(simulation.assumptions)),
    }


def _case(case: SimulatedCase) -> SimulatedCaseData:
    shown: SimulatedCaseData = {
        "with": list(case.changes),
        "wins": case.wins,
        "undecided": case.undecided,
        "error": round(case.error, PLACES),
        "rounds": round(case.rounds, PLACES),
        "out": case.out,
    }
    if shift := case.shift:
        size, error = round(shift.size, PLACES), round(shift.error, PLACES)
        shown["difference"] = DifferenceData(
            side=shift.side, size=size, error=error, real=shift.is_real
        )
    return shown
