"""Looking at a fight without copying it."""

from combat_es.api.fight import Fight
from combat_es.model.chronicle import Chronicle


def glance(fight: Fight) -> Chronicle:
    """Like `fight.chronicle`, but as cheap in a long fight as in a short one.

    It shares the fight's own lists, so change nothing in it, and keep it past no write or refresh.
    """
    fold = fight.stream.fold
    if fold.book is None or not fold.timeline.steps:
        # This says what is wrong.
        return fight.chronicle
    timeline = fold.timeline
    return Chronicle(
        fight.listing, fold.book, fight.digest, timeline.steps, timeline.state, fold.audit
    )
