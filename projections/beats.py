"""A step's outcomes in the order they came, each with the dice and the sums that it rests on."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.arithmetic import Check, Sum, Term
from combat_es.model.events import Chosen, Resolved
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections import phrasing, working
from projections.pools import Event, Pool, checks_by_place, pooled

DECLINED = ("none", "no")


class Beat(Struct, frozen=True):
    """One outcome with what it rests on. Dice and choices that led to none have no `sentence`."""

    sentence: str
    evidence: tuple[str, ...]


def beats(book: Rulebook, state: State, step: Step) -> Iterator[Beat]:
    sums = [total for resolved in step.resolutions for total in resolved.sums]
    in_sums = {term.die for total in sums for term in total.terms}
    pending: list[Event] = []
    for event in pooled(step.happenings):
        pending.append(event)
        if not (isinstance(event, Resolved) and event.outcome):
            continue
        # A choice to do nothing answers the outcome before it, unless this outcome is that choice.
        opening = list(takewhile(_is_quiet, pending))
        rest = pending[len(opening) :]
        says_so = len(rest) == 1 and not (event.sums or event.checks)
        unsaid = [each for each in opening if not (says_so and each.who == event.who)]
        if declined := tuple(_evidence(state, unsaid, None, "", in_sums)):
            yield Beat("", declined)
        sentence = phrasing.outcome(book, state, event)
        yield Beat(sentence, tuple(_evidence(state, rest, event.who, sentence, in_sums)))
        pending = []
    if evidence := tuple(_evidence(state, pending, None, "", in_sums)):
        yield Beat("", evidence)


def _is_quiet(event: Event) -> bool:
    """Whether it is a choice, or bookkeeping with no working."""
    if isinstance(event, Resolved):
        return not (event.outcome or event.checks or event.sums)
    return isinstance(event, Chosen)


def _evidence(
    state: State,
    events: Sequence[Event],
    subject: str | None,
    sentence: str,
    in_sums: set[str | None],
) -> Iterator[str]:
    checks = checks_by_place(events)
    pools = {n: event for n, event in enumerate(events) if isinstance(event, Pool)}
    rollers = {pool.who for pool in pools.values()} | {c.who for cs in checks.values() for c in cs}
    terms = [t for e in events if isinstance(e, Resolved) for s in e.sums for t in s.terms]
    untested = [pool for place, pool in pools.items() if place not in checks]
    marked = [term for pool in untested if (term := _auto_rolled_term(pool, untested, terms))]
    spelled_out = [
        pool
        for pool in untested
        if pool.key not in in_sums
        or len(pool.faces) > 1
        or (pool.auto_rolled and not _auto_rolled_term(pool, untested, terms))
    ]

    def named(who: str | None) -> str:
        return "" if rollers == {subject} or who is None else f"{state.name(who)} "

    for place, event in enumerate(events):
        for check in checks.get(place, ()):
            yield named(check.who) + _checked(check, pools.get(place))
        if isinstance(event, Chosen):
            if event.source == "typed" and event.choice in DECLINED:
                yield f"{state.name(event.who)} chose {event.key}={event.choice}"
        elif isinstance(event, Resolved):
            telling = (s for s in event.sums if s.terms and not _repeats(s, sentence, spelled_out))
            yield from (working.added_up(_with_marks(total, marked)) for total in telling)
        elif place not in checks and event in spelled_out:
            is_plain = len(pools) == 1 and event.key in sentence.split()
            purpose = "" if is_plain else f" for {event.key}"
            yield f"{named(event.who)}{event.thrown}{purpose} ({event.dice})"


def _checked(check: Check, pool: Pool | None) -> str:
    if pool is None:
        return working.checked(check)
    total = "" if check.rolls == pool.faces else f", making {check.rolls[0]}"
    return working.checked(check, pool.thrown + total)


def _auto_rolled_term(pool: Pool, others: Sequence[Pool], terms: Sequence[Term]) -> Term | None:
    """The term that is just this die, where marking it as auto-rolled can mislead nobody."""
    if len(pool.faces) > 1 or not pool.auto_rolled:
        return None
    if sum(other.key == pool.key and other.faces == pool.faces for other in others) > 1:
        return None
    alike = [term for term in terms if term.die == pool.key and abs(term.value) == pool.faces[0]]
    return alike[0] if len(alike) == 1 and not alike[0].note else None


def _with_marks(total: Sum, marked: Sequence[Term]) -> Sum:
    terms = (
        replace(term, label=f"{working.AUTO} {term.label}") if term in marked else term
        for term in total.terms
    )
    return Sum(total.label, tuple(terms))


def _repeats(total: Sum, sentence: str, spelled_out: Sequence[Pool]) -> bool:
    """Whether it is a lone term, which the sentence or a roll beside it has already given."""
    term, *others = total.terms
    if others or term.note:
        return False
    if term.die:
        return any(pool.key == term.die for pool in spelled_out)
    return bool(re.search(rf"\b{term.value} {re.escape(total.label)}", sentence))
