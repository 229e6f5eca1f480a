"""Looking at a fight without copying it."""

from typing import TYPE_CHECKING

from combat_es.errors import Damaged
from combat_es.model.chronicle import Chronicle

if TYPE_CHECKING:
    from combat_es.api.fight import Fight


def glance(fight: "Fight") -> Chronicle:
    """Like `fight.chronicle`, but as cheap in a long fight as in a short one.

    It shares the fight's own lists, so change nothing in it, and keep it past no write or refresh.
    """
    fold = fight.stream.fold
    if fold.book is None or not fold.timeline.steps:
        raise Damaged(f'The log lists "{fight.name}", but its first step is missing.')
    timeline = fold.timeline
    return Chronicle(
        fight.listing, fold.book, fight.digest, timeline.steps, timeline.state, fold.audit
    )
