"""A fighter's health, whichever field holds it and whichever way it counts."""

from collections.abc import Iterator

from msgspec import Struct

from combat_es.model.events import Resolved
from combat_es.model.health import usual_health
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State, is_fighter
from projections.story.nouns import singular


class Hurt(Struct, frozen=True):
    """Health that a fighter `lost`, which is negative for healing. `left` is None for a tally."""

    who: str
    by: str | None
    lost: int
    left: int | None
    unit: str


def field_of(book: Rulebook, state: State, who: str) -> str:
    return book.health or usual_health(state.fields.get(who, ()))


def is_tally(book: Rulebook) -> bool:
    """Whether health starts at 0 and totals the harm taken."""
    entry = book.fields.get(book.health)
    return entry is not None and entry.default == 0 and not entry.starts_as


def unit(book: Rulebook, field: str) -> str:
    """What a field counts, as `ONE/MANY`: `wound/wounds`, `hp/hp`."""
    many = field.replace("-", " ")
    if is_tally(book):
        return f"point of {many}/points of {many}"
    return f"{singular(many)}/{many}"


def hurts(book: Rulebook, state: State, resolved: Resolved) -> Iterator[Hurt]:
    """The changes of health in a resolution, as far as the viewer may see them."""
    for effect in resolved.effects:
        who, new = effect.who, effect.new
        if not is_fighter(who) or effect.field != field_of(book, state, who):
            continue
        old = 0 if effect.old is None and is_tally(book) else effect.old
        if type(old) is int and type(new) is int and old != new:
            lost, left = (new - old, None) if is_tally(book) else (old - new, new)
            by = resolved.who if resolved.who != who else None
            yield Hurt(who, by, lost, left, unit(book, effect.field))
