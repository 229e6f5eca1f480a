"""What follows when the referee sets a field."""

from collections.abc import Sequence

from combat_es.systems.inquisitor import initiative
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.injury import passes_out
from combat_es.systems.inquisitor.modifiers import UNARMED
from combat_es.systems.inquisitor.stances import lose_stance


def adjust(table: Inquisitor, fighter: Character, fields: Sequence[str]) -> None:
    """Update the fields that follow from a `set`, except any that the line itself names."""
    if "has-initiative" in fields and fighter.has_initiative:
        initiative.take(table, fighter, None)
    if "weapon" in fields and "armed" not in fields and fighter.weapon:
        fighter.armed = True
    if fighter.armed and ("armed" in fields or "weapon" in fields):
        fighter.weapon_taken_by = None
    if "armed" in fields and not fighter.armed and "stance" not in fields:
        lose_stance(table, fighter, UNARMED)
    has_toughness = table.draft.get(fighter.id, "t") is not None
    if "injury" in fields and "out" not in fields and has_toughness and not fighter.out:
        passes_out(table, fighter)
