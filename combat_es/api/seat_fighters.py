"""Following a seat's fighters through changes of name, and from fight to fight."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import zip_longest
from uuid import UUID

from combat_es.errors import Refused
from combat_es.model.chronicle import Chronicle
from combat_es.model.lines import FightLine
from combat_es.model.seats import Seat
from combat_es.spelling import folded

Load = Callable[[UUID], Chronicle]


def present_names(seat: Seat, fight: Chronicle, load: Load) -> tuple[str, ...]:
    """What a seat's fighters are called now in one fight. `load` reads an earlier fight."""
    given = zip_longest(seat.fighters, seat.ids, fillvalue="")
    return tuple(_present_name(name, seat.fight, who, fight, load) for name, who in given)


def _present_name(name: str, given_in: UUID | None, who: str, fight: Chronicle, load: Load) -> str:
    """Go back to a fight that knows him, and then forward by the name that each left him with."""
    later: list[Chronicle] = []
    for each in _back_from(fight, given_in, load):
        if each.listing.id == given_in and who in each.state.fields:
            name = each.state.name(who)
            break
        later.append(each)
        if _first_bearer(name, each):
            break
    for each in reversed(later):
        name = each.state.name(bearer) if (bearer := _first_bearer(name, each)) else name
    return name


def _back_from(fight: Chronicle, last: UUID | None, load: Load) -> Iterator[Chronicle]:
    """A fight, those that its fighters were kept from, and finally the fight `last`."""
    visited = set[UUID]()
    # An earlier fight may be damaged, or may not have been imported.
    with suppress(Refused):
        while True:
            yield fight
            visited.add(fight.listing.id)
            line = fight.steps[0].line
            kept_from = line.kept_from if isinstance(line, FightLine) else None
            earlier = kept_from.fight if kept_from else last
            if earlier is None or earlier in visited or fight.listing.id == last:
                return
            fight = load(earlier)


def _first_bearer(name: str, fight: Chronicle) -> str | None:
    """The id of whoever had the name first. One who is still present comes before one who left."""
    state, wanted = fight.state, folded(name)
    effects = (effect for step in fight.steps for effect in step.effects if effect.field == "name")
    bearers = [effect.who for effect in effects if folded(str(effect.new)) == wanted]
    found = (who for among in (state.names, state.nameable) for who in bearers if who in among)
    return next(found, None)
