"""Why a fighter's field has its value: every step that changed it."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from combat_es.errors import Forbidden
from combat_es.model.data import Value
from combat_es.model.events import Resolved
from combat_es.model.rulebook import Rulebook
from combat_es.model.sheet import public_name, public_value
from combat_es.spelling import find, folded, unknown
from projections.secrecy.seen import Seen
from projections.views.step import StepView, step_views


class FieldChange(Struct, frozen=True):
    """One change of a field, by one resolution of a step."""

    step: StepView
    resolved: Resolved
    old: Value | None
    new: Value | None

    @property
    def difference(self) -> int | None:
        """How far a number moved. A field's differences add up to its value."""
        if type(self.new) is int and type(self.old) in (int, type(None)):
            return self.new - int(self.old or 0)
        return None


class FieldHistory(Struct, frozen=True):
    field: str
    value: Value | None
    changes: tuple[FieldChange, ...]


class FighterHistory(Struct, frozen=True):
    fighter: str
    fields: tuple[FieldHistory, ...]


def fighter_history(
    fight: Seen, fighter: str, field: str | None, shows: Callable[[str, str], bool]
) -> FighterHistory:
    """One field or a group of them; with none, each that the board shows or that has changed.

    `shows` says whether the viewer may now see a fighter's field.
    """
    book, state = fight.book, fight.state
    who = find(fighter, state.nameable, "fighter")
    changes: dict[str, list[FieldChange]] = {}
    for stored, change in _changes(fight, who):
        changes.setdefault(stored, []).append(change)
    names = {stored: public_name(book, state, stored) for stored in (*changes, *book.fields)}
    known = {folded(name): stored for stored, name in names.items() if name}
    if field is None:
        wanted = [f for f in changes if names[f] and _is_worth_listing(book, f, changes[f])]
    elif (typed := folded(field).replace("_", "-")) in book.groups:
        wanted = list(book.groups[typed])
    elif typed in known:
        wanted = [known[typed]]
    else:
        raise unknown("field", field, [*book.groups, *filter(None, names.values())])
    wanted = [stored for stored in wanted if shows(who, stored)]
    if field and not wanted:
        raise Forbidden(f"The field {field} of {state.name(who)} is secret.")
    fields = (
        FieldHistory(
            names[stored] or stored,
            public_value(book, state, stored, state.get(who, stored)),
            tuple(changes.get(stored, ())),
        )
        for stored in wanted
    )
    return FighterHistory(state.name(who), tuple(fields))


def _is_worth_listing(book: Rulebook, field: str, changes: list[FieldChange]) -> bool:
    entry = book.field(field)
    if entry is None or entry.board in ("column", "order"):
        return True
    return len(changes) > 1 and entry.board != "due"


def _changes(fight: Seen, who: str) -> Iterator[tuple[str, FieldChange]]:
    book, begun = fight.book, set()
    for view, state in step_views(fight):
        for resolved in view.step.resolutions:
            for effect in (effect for effect in resolved.effects if effect.who == who):
                field, entry, values = (
                    effect.field,
                    book.field(effect.field),
                    (effect.old, effect.new),
                )
                # A default that is hidden from a viewer, or shown to him again, is no change.
                if field not in begun or not entry or set(values) != {None, entry.default}:
                    old, new = (public_value(book, state, field, value) for value in values)
                    yield field, FieldChange(view, resolved, old, new)
                begun.add(field)
