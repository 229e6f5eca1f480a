"""Fields that changed: in one step, or between two states of a fight."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from combat_es.model.chronicle import Chronicle
from combat_es.model.data import Value
from combat_es.model.events import Effect
from combat_es.model.lines import AddLine, FightLine
from combat_es.model.rulebook import CONDITION, Rulebook
from combat_es.model.sheet import public_name, public_value
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from projections.secrecy.seen import is_stand_in
from projections.views.labels import label


class Change(Struct, frozen=True):
    """One field of one fighter going from `old` to `new`.

    `who`, `field` and the values are as they are typed. `stored` is the field's name in the log,
    and `label`, if there is one, its name in a sentence.
    """

    who: str
    field: str
    old: Value | None
    new: Value | None
    stored: str
    label: str = ""


def changes(
    book: Rulebook, state: State, step: Step, effects: Iterable[Effect] | None = None
) -> Iterator[Change]:
    """The fields that a step left different, or that some of its `effects` changed."""
    is_arrival = isinstance(step.line, AddLine | FightLine)
    for effect in step.net_effects if effects is None else effects:
        field = effect.field
        if is_fighter(effect.who) and (name := public_name(book, state, field)):
            entry = book.field(field)
            # A default that is hidden from a viewer, or shown to him again, is no change.
            if is_arrival or not entry or {effect.old, effect.new} != {None, entry.default}:
                old, new = (public_value(book, state, field, v) for v in (effect.old, effect.new))
                old, new = (bool(old), bool(new)) if field.startswith(CONDITION) else (old, new)
                yield Change(state.name(effect.who), name, old, new, field, label(book, field))


def is_concealment(step: Step, change: Change) -> bool:
    """Whether a field has only passed from the viewer's sight, and is not really empty."""
    return is_stand_in(step) and (change.new is None or _is_condition_gone(change))


def _is_condition_gone(change: Change) -> bool:
    return change.stored.startswith(CONDITION) and not change.new


def differences(before: Chronicle, after: Chronicle, *, board_only: bool) -> Iterator[Change]:
    """How those in both states differ. With `board_only`, just in what the board shows."""
    book, state, earlier = after.book, after.state, before.state.names
    for who in (who for who in state.names if who in earlier):
        old, new = before.state.fields[who], state.fields[who]
        for field in old | new:
            entry, name = book.field(field), public_name(book, state, field)
            is_shown = not entry or entry.board not in ("", "due", "tiebreak") or field == "out"
            values = {old.get(field), new.get(field)}
            differs = len(values) > 1 and values != {None, entry and entry.default}
            if name and differs and (is_shown or not board_only):
                was = public_value(book, before.state, field, old.get(field))
                now = public_value(book, state, field, new.get(field))
                was, now = (bool(was), bool(now)) if field.startswith(CONDITION) else (was, now)
                yield Change(state.name(who), name, was, now, field, label(book, field))
