"""Playing the fight on. It keeps the machine busy for seconds, so it is the referee's."""

from starlette.responses import Response

from combat_es import Runs
from combat_web import limits
from combat_web.routes.arguments import changes_of
from combat_web.visits import Routes, Visit
from projections.wording import simulation as words

routes = Routes()


@routes("GET /simulation", "referee", "replays")
def simulate(visit: Visit) -> Response:
    """With no `runs`, just the form."""
    found = None
    if visit["runs"]:
        found = visit.view.simulate(
            at=visit["at"] or None,
            variants=visit.all("with"),
            runs=_runs(visit),
            progress=visit.time_limit(limits.SIMULATION_SECONDS),
        )
    typed = {name: visit[name] for name in ("at", "with", "runs")}
    return visit.fight_page("simulation", found=found, typed=typed, verdict="", said=words)


@routes("GET /play-out", "referee", "replays")
def play_out(visit: Visit) -> Response:
    played = visit.view.play_out(
        changes_of(visit), runs=_runs(visit), progress=visit.time_limit(limits.SIMULATION_SECONDS)
    )
    verdict = words.verdict(played)
    return visit.fight_page(
        "simulation", found=played.simulation, typed=None, verdict=verdict, said=words
    )


def _runs(visit: Visit) -> Runs:
    return Runs(visit.number("runs", Runs().count, limits.RUNS))
