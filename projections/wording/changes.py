"""Changed fields, spare answers and likely slips, in words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from combat_es.model.data import spelled
from combat_es.model.rulebook import Rulebook
from projections.views.changes import Change
from projections.views.step import StepView
from projections.wording.field_groups import by_group
from projections.wording.phrases import group
from projections.wording.words import flag


def changed(change: Change) -> str:
    """`wounds 12 -> 7`, or `no longer prone`."""
    if isinstance(change.new, bool) and change.old is not None:
        return flag(change.field, change.new, has_changed=True)
    was = "" if change.old is None else f"{spelled(change.old)} -> "
    return f"{change.label or change.field} {was}{spelled(change.new)}"


def in_groups(book: Rulebook, changes: Iterable[Change]) -> Iterator[Change]:
    """The changes, with one for a group of fields, such as `armour`, that changed alike."""
    for who, run in groupby(changes, key=lambda change: change.who):
        own = {change.stored: change for change in run}
        moves = {stored: (change.old, change.new) for stored, change in own.items()}
        for name, (old, new) in by_group(book, moves).items():
            yield own.get(name) or Change(who, name, old, new, name)


def by_fighter(changes: Iterable[Change]) -> list[str]:
    """`Orc: wounds 12 -> 0, out`, for each fighter, or for a run of several who changed alike."""
    grouped: dict[str, list[str]] = {}
    for change in changes:
        grouped.setdefault(change.who, []).append(changed(change))
    told = []
    for each, run in groupby(grouped, key=grouped.__getitem__):
        names = list(run)
        subjects = [group(names)] if len(names) > 2 else names
        told += [f"{who}: {', '.join(each)}" for who in subjects]
    return told


def spare(view: StepView) -> str:
    """The answers that nothing asked for, as they would be typed."""
    queues: dict[str, list[str]] = {}
    for answer in view.step.spare:
        owner = f"{view.names.name(answer.who)}." if answer.who else ""
        queues.setdefault(f"{owner}{answer.key}", []).append(view.names.name(answer.value))
    return " ".join(f"{key}={','.join(values)}" for key, values in queues.items())


def cautions(view: StepView) -> Iterator[str]:
    """The rules' warnings, and each value that was set above its full one."""
    yield from view.step.warnings
    is_of_several = len({each.who for each in view.excesses}) > 1
    for each in view.excesses:
        whose = f"{view.names.name(each.who)}: " * is_of_several
        full = f"the full {each.full} ({each.full_field})"
        yield f"{whose}{each.field} {each.value} is more than {full}"
