"""Why a fighter's field has its value: every step that changed it."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from combat_es.errors import Refused
from combat_es.model.chronicle import Chronicle
from combat_es.model.data import Value, spelled
from combat_es.model.sheet import public_name, public_value
from combat_es.spelling import folded, unknown
from projections import phrasing
from projections.text import Line, columns, dim, indented, strong

Shows = Callable[[str, str], bool]
"""Whether a fighter's field may be seen."""


class Posting(Struct, frozen=True):
    """`change` is the difference, where the field is a number. The changes add up to its value."""

    step: int
    heading: str
    outcome: str
    rule: str
    old: Value | None
    new: Value | None
    change: int | None


class Ledger(Struct, frozen=True):
    fighter: str
    field: str
    value: Value | None
    steps: tuple[Posting, ...]


def ledgers(fight: Chronicle, who: str, field: str | None, shows: Shows) -> list[Ledger]:
    """One field or a group of them; with none, each that the board shows or that has changed."""
    book, state = fight.book, fight.state
    postings: dict[str, list[Posting]] = {}
    for stored, posting in _postings(fight, who):
        postings.setdefault(stored, []).append(posting)
    names = {stored: public_name(book, state, stored) for stored in (*postings, *book.fields)}
    known = {folded(name): stored for stored, name in names.items() if name}
    if field is None:
        wanted = [
            each for each in postings if names[each] and _is_telling(fight, each, postings[each])
        ]
    elif (typed := folded(field).replace("_", "-")) in book.groups:
        wanted = list(book.groups[typed])
    elif typed in known:
        wanted = [known[typed]]
    else:
        raise unknown("field", field, [*book.groups, *filter(None, names.values())])
    wanted = [stored for stored in wanted if shows(who, stored)]
    if field and not wanted:
        raise Refused(f"{phrasing.owning(state.name(who))} {field} is secret.")
    return [
        Ledger(
            state.name(who),
            names[stored] or stored,
            public_value(book, state, stored, state.get(who, stored)),
            tuple(postings.get(stored, ())),
        )
        for stored in wanted
    ]


def _is_telling(fight: Chronicle, field: str, postings: list[Posting]) -> bool:
    entry = fight.book.field(field)
    if entry is None or entry.board in ("column", "order"):
        return True
    return len(postings) > 1 and entry.board != "due"


def _postings(fight: Chronicle, who: str) -> Iterator[tuple[str, Posting]]:
    book = fight.book
    for step, state in fight.walk():
        for resolved in step.resolutions:
            for effect in (effect for effect in resolved.effects if effect.who == who):
                old, new = (
                    public_value(book, state, effect.field, v) for v in (effect.old, effect.new)
                )
                is_number = type(new) is int and type(old) in (int, type(None))
                change = int(new or 0) - int(old or 0) if is_number else None
                heading = phrasing.heading(book, state, step)
                outcome = phrasing.outcome(book, state, resolved) or step.line.reason
                yield (
                    effect.field,
                    Posting(step.number, heading, outcome, resolved.rule, old, new, change),
                )


def lines(ledger: Ledger) -> list[Line]:
    rows: list[list[Line]] = [
        [
            dim(f"step {each.step}"),
            "" if each.change is None or each.old is None else f"{each.change:+}",
            spelled(each.new),
            [each.heading, f": {each.outcome}" if each.outcome else "", dim(f"  [{each.rule}]")],
        ]
        for each in ledger.steps
    ]
    body = columns(rows, right=[1, 2]) if rows else ["No step has set it."]
    whose = phrasing.owning(ledger.fighter)
    return [strong(f"{whose} {ledger.field}: {spelled(ledger.value)}"), *indented(body)]
