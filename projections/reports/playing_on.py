"""The reports that play a fight on, each for one viewer. `Reports` calls them."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat_es import Changes, Progress
from combat_es.api import playing_on
from combat_es.model.chronicle import StepName
from combat_es.model.runs import Runs
from combat_es.model.simulation import Simulation
from combat_es.odds.variants import varied_states
from projections.secrecy.simulations import unseen_in
from projections.secrecy.viewpoint import Viewpoint
from projections.views.chances import Chances, points


def simulate(
    viewpoint: Viewpoint,
    at: StepName | None,
    variants: Sequence[str],
    runs: Runs,
    progress: Progress | None,
) -> Simulation:
    fight, censor = viewpoint.fight, viewpoint.censor()
    if censor is None:
        return playing_on.simulate(fight, at, variants, runs, progress)
    seen = viewpoint.seen().until("last" if at is None else at)
    shown = seen.steps[-1].number
    whole = fight.peek() if at is None else fight.peek().until(shown)
    if whole.question and whole.steps[-1].line.secret:
        whole = whole.until(whole.steps[-2].number)
    unseen, secrets = unseen_in(whole, censor.secrets.own), censor.secrets.names()
    known = seen.until(seen.steps[-2].number) if seen.question else seen
    # What his own copy refuses can be said in full.
    varied_states(fight.system, known, variants, secrets)
    with viewpoint.censoring_refusals():
        last = whole.steps[-1].number
        found = playing_on.simulate(fight, last, variants, runs, progress, secrets, unseen, known)
    return replace(found, step=shown)


def play_out(
    viewpoint: Viewpoint, whatifs: Sequence[Changes], runs: Runs, progress: Progress | None
) -> Simulation:
    """The caller has checked that the viewer may make these changes."""
    fight, censor = viewpoint.fight, viewpoint.censor()
    unseen = unseen_in(fight.peek(), censor.secrets.own, replays=True) if censor else ()
    with viewpoint.censoring_refusals():
        found = playing_on.play_out(fight, whatifs, runs, progress, unseen, viewpoint.known())
    return replace(found, step=viewpoint.seen().steps[-1].number)


def chances(viewpoint: Viewpoint, runs: Runs, progress: Progress | None) -> Chances:
    """Each side's chance at the start, and at the end of each round."""
    fight, censor = viewpoint.fight, viewpoint.censor()
    found = {point.step: point for point in points(viewpoint.seen())}
    unseen = {
        step: unseen_in(fight.peek().until(step), censor.secrets.own) if censor else ()
        for step in found
    }
    with viewpoint.censoring_refusals():
        steps, simulation = playing_on.simulate_after(fight, unseen, runs, progress)
    return Chances(tuple(found[step] for step in steps), simulation)
