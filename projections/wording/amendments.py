"""What an amendment did to a step, in words."""

from msgspec import Struct

from combat_es.model.data import Value, spelled
from projections.views.amendments import AlteredStep
from projections.wording.phrases import group
from projections.wording.words import owning


class OldAndNew(Struct, frozen=True):
    """`what` is empty for a whole line, and then `old` or `new` is empty if there was none."""

    what: str
    old: str
    new: str


def fate(step: AlteredStep) -> str:
    """`amended`, `replaced`, `dropped` or `put in`."""
    if step.old_line is None:
        return "put in"
    if step.new_line is None:
        return "dropped"
    return "amended" if step.swaps else "replaced"


def old_and_new(step: AlteredStep) -> list[OldAndNew]:
    """Each change to a step. Fighters and fields that changed alike share one."""
    if not step.swaps:
        return [OldAndNew("", step.old_line or "", step.new_line or "")]
    owners: dict[tuple[str, str, str], list[str]] = {}
    for swap in step.swaps:
        owners.setdefault((swap.name, _value(swap.old), _value(swap.new)), []).append(swap.who)
    names: dict[tuple[str, str, str], list[str]] = {}
    for (name, old, new), who in owners.items():
        whose = f"{owning(group(who))} " if all(who) else ""
        names.setdefault((whose, old, new), []).append(name)
    return [
        OldAndNew(whose + ", ".join(alike), old, new) for (whose, old, new), alike in names.items()
    ]


def _value(value: Value | None) -> str:
    return "none" if value is None else spelled(value)
