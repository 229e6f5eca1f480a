"""Leadership: when a squad must take a break test, and what comes of one."""

from collections.abc import Sequence

from combat_es.kit import Rule
from combat_es.spelling import folded
from combat_es.systems.w40k2 import rounds
from combat_es.systems.w40k2.model import Model, W40k

BREAK_TEST = Rule(
    "break-test",
    "A squad that loses a quarter of its number in a round takes one test, by `test SQUAD ld`: "
    "2d6 at or under its highest Leadership, or it is broken. With fail= it is only a test.",
    "base",
)
RALLY = Rule(
    "rally",
    "The same test rallies a broken squad, if it can rally this round and still has "
    "`rally-strength` of its models. The referee says whether it is in cover.",
    "unchecked",
)


def are_squadmates(model: Model, other: Model) -> bool:
    if not model.squad or not other.squad:
        return model is other
    # A model that was given no side has one of its own, and may still be in a squad.
    is_sided = all(folded(each.side) != folded(each.name) for each in (model, other))
    are_enemies = is_sided and model.is_enemy_of(other)
    return folded(model.squad) == folded(other.squad) and not are_enemies


def squad_of(table: W40k, model: Model) -> list[Model]:
    """The model and its squadmates, the dead included."""
    return [each for each in table.fighters if are_squadmates(each, model)]


def note_casualty(table: W40k, fallen: Model) -> None:
    """Say so if this is the loss that calls for a break test. It needs a `squad` and an `ld`."""
    if not fallen.squad or Model.ld.stored(fallen) is None:
        return
    fallen.fell_in = this_round = rounds.this_round(table)
    was_due, fallen.awaiting_test = fallen.awaiting_test, False
    squad = squad_of(table, fallen)
    left = [each for each in squad if not each.out]
    lost = sum(each.out and each.fell_in == this_round for each in squad)
    began = lost + len(left)
    fewest = began // 4 + (table.options.break_at == "over-quarter" or began % 4 > 0)
    if lost == fewest and any(not each.broken for each in left):
        for model in left:
            model.awaiting_test = True
        table.resolve(BREAK_TEST, "due", left[0], squad=fallen.squad, lost=lost, models=began)
    elif was_due and not left:
        table.resolve(BREAK_TEST, "nobody-left", fallen, squad=fallen.squad)
    else:
        table.resolve(BREAK_TEST, "", fallen)


def follow_test(table: W40k, models: Sequence[Model], leader: Model, passed: bool) -> None:
    """Break or rally the models of one squad, after their test."""
    name = leader.squad if leader.squad and len(models) > 1 else leader.name
    for model in models:
        model.awaiting_test = False
    if not all(each.broken for each in models):
        for model in () if passed else models:
            model.broken = True
        table.resolve(BREAK_TEST, "holds" if passed else "breaks", leader, squad=name)
    elif passed and _can_rally(table, models):
        for model in models:
            model.broken = False
        table.resolve(RALLY, "rallies", leader, squad=name)
    else:
        table.resolve(RALLY, "cannot" if passed else "fails", leader, squad=name)


def _can_rally(table: W40k, models: Sequence[Model]) -> bool:
    squad = squad_of(table, models[0])
    left = sum(not each.out for each in squad)
    is_strong = 100 * left >= table.options.rally_strength * len(squad)
    return is_strong and all(each.can_rally for each in models)
