"""What follows when the referee adds a fighter or sets a field."""

from collections.abc import Sequence

from combat_es.kit import Rule
from combat_es.systems.inquisitor import initiative
from combat_es.systems.inquisitor.checks import nearest
from combat_es.systems.inquisitor.fighter import FASTEST, Character, Inquisitor
from combat_es.systems.inquisitor.injury import passes_out
from combat_es.systems.inquisitor.modifiers import UNARMED
from combat_es.systems.inquisitor.stances import lose_stance

SPEED = Rule(
    "speed", "Speed that is not given is a twentieth of Initiative, rounded, plus 1.", "base"
)


def arrive(table: Inquisitor, fighters: Sequence[Character]) -> None:
    for fighter in fighters:
        _derive_speed(table, fighter)


def _derive_speed(table: Inquisitor, fighter: Character) -> None:
    if Character.speed.stored(fighter) is None and Character.i.stored(fighter) is not None:
        fighter.speed = min(nearest(fighter.i, 20) + 1, FASTEST)
        table.resolve(SPEED, "", fighter)


def adjust(table: Inquisitor, fighter: Character, fields: Sequence[str]) -> None:
    """Update the fields that follow from a `set`, except any that the line itself names."""
    _derive_speed(table, fighter)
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
