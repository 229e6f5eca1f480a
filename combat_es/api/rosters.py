"""Adding a roster's fighters to a fight."""

from typing import TYPE_CHECKING

from combat_es import roster
from combat_es.api.glance import glance
from combat_es.errors import Refused
from combat_es.language.words import storable
from combat_es.model.step import Step
from combat_es.spelling import quote

if TYPE_CHECKING:
    from combat_es.api.fight import Fight


def add_roster(
    fight: "Fight", text: str, *, source: str, if_digest: str | None, ask: bool
) -> tuple[Step, list[str]]:
    """The one step that adds them all, and a warning for each thing that was left out."""
    fight.refresh()
    system, present = fight.system, glance(fight).state.names
    try:
        found = roster.read(system, present, text, source)
    except Refused as refusal:
        raise refusal.at(source) from None
    typed = storable(f"roster {quote(source)}")
    step = fight.add(found.fighters, text=typed, secret=found.secret, if_digest=if_digest, ask=ask)
    return step, found.warnings
