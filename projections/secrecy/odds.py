"""Odds as a viewer may see them: only those that rest on nothing hidden from him."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat_es import Progress
from combat_es.errors import Forbidden
from combat_es.model.chronicle import StepName
from combat_es.model.odds import Odds
from combat_es.odds.variants import varied_states
from projections.secrecy.censor import Censor
from projections.secrecy.refusals import refusal_from_seen
from projections.secrecy.viewpoint import Viewpoint


def censored_odds(
    viewpoint: Viewpoint,
    own: frozenset[str],
    line: str | None,
    at: StepName | None,
    variants: Sequence[str],
    progress: Progress | None,
) -> Odds:
    fight, whole = viewpoint.fight, viewpoint.fight.peek()
    if at is not None:
        whole = whole.until(viewpoint.seen().until(at).steps[-1].number)
    censor = Censor(whole.book, own)
    seen = censor.seen(whole)
    known, secrets = seen if censor.has_secrets else None, censor.secrets.names()
    if known:
        # What the viewer could not have typed is refused before the truth has any say.
        if line and (refusal := refusal_from_seen(fight.system, seen, censor.secrets, line)):
            raise refusal
        if not (line or seen.question):
            raise Forbidden("No exchange is waiting that you may see.", "Give a line.")
        varied_states(fight.system, seen, variants, secrets)
    with viewpoint.censoring_refusals():
        last = whole.steps[-1].number
        odds = fight.odds(
            line, at=last, variants=variants, progress=progress, secrets=secrets, known=known
        )
    waiting = seen.steps[-1].number if seen.question else None
    step = seen.steps[-2 if seen.question else -1].number
    return replace(
        odds, step=step, waiting=waiting, line=seen.steps[-1].text if odds.goes_on else odds.line
    )
