"""What follows when the referee adds a model or sets a field."""

from collections.abc import Sequence

from combat_es.kit.newcomers import Newcomers
from combat_es.systems.w40k2.model import Model, W40k
from combat_es.systems.w40k2.morale import note_casualty
from combat_es.systems.w40k2.qualities import IS_PISTOL, ONE_HANDED
from combat_es.systems.w40k2.wounding import DEATH


def arrive(table: W40k, newcomers: Newcomers[Model]) -> None:
    for model, fields in newcomers.given.items():
        _count_weapons(table, model, fields)
        _check_death(table, model)


def adjust(table: W40k, model: Model, fields: Sequence[str]) -> None:
    _count_weapons(table, model, fields)
    if "wounds" in fields and _check_death(table, model):
        note_casualty(table, model)


def _check_death(table: W40k, model: Model) -> bool:
    """Put out a model that has no wounds left, and return whether that happened now."""
    if model.wounds or model.out:
        return False
    model.out = True
    table.resolve(DEATH, "out", model)
    return True


def _count_weapons(table: W40k, model: Model, fields: Sequence[str]) -> None:
    if "two-weapons" in fields or not any(name.endswith("qualities") for name in fields):
        return
    one_handed = 0
    for weapon in model.weapons:
        with model.wielding(weapon):
            one_handed += ONE_HANDED.is_on(model) or IS_PISTOL.is_on(model)
    if one_handed > 1:
        model.two_weapons = True
        table.resolve(ONE_HANDED.rule, "", model)
