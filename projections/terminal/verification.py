"""What `verify` found: a broken chain, kept apart from rules that have drifted."""

from collections.abc import Iterator

from combat_es.model.chronicle import spans
from combat_es.spelling import quote
from projections.terminal.two_columns import row, side_by_side
from projections.text import Span, TextLine, dim, indented, wrapped
from projections.views.verification import Verified
from projections.wording.audit import rolled_again
from projections.wording.comparison import stale
from projections.wording.words import counted


def lines(found: Verified) -> Iterator[TextLine]:
    yield from _chain(found)
    yield from _rules(found)
    if detailed := [each for each in found.drift or () if each.stored]:
        yield row(dim("As stored"), dim("By today's rules"))
        for each in detailed:
            yield from side_by_side(each.stored, each.today, f"Refused: {each.refused}")
    for fight in found.stale:
        yield from wrapped(f"Stale: {stale(fight)}", hanging="  ", tone="warn")
        yield f"  To mend it: combat amend --carry --fight {quote(fight.earlier)}"
    if found.rerolls:
        yield Span("Rolls that were taken back and made again:", "warn")
        yield from indented(map(rolled_again, found.rerolls))


def _chain(found: Verified) -> Iterator[TextLine]:
    if bad := found.first_bad_event:
        how = f"({found.first_bad_topic}) was altered" if found.first_bad_topic else "is missing"
        yield Span(f"The chain is broken: event {bad} {how}.", "bad")
        yield "  Everything before it is as it was stored, and can be exported."
    elif found.digest is None:
        yield Span("The chain is broken: the events are not those of a whole fight.", "bad")
    else:
        yield [Span("The chain holds", "good"), f" over {counted(found.events, 'event')}."]
        yield f"  Digest: {found.digest}"
    if not found.catalogue_intact:
        yield Span("The log's list of fights was altered.", "bad")
    if not found.seats_intact:
        yield Span("The log's seats were altered, so `serve` lets nobody in.", "bad")
    if found.digest_found_at:
        yield f"  It passes through {found.digest_sought}, at event {found.digest_found_at}."
    elif found.digest_sought:
        yield Span(f"The chain does not pass through {found.digest_sought}.", "bad")
        yield "  Either that is another fight's digest, or this record was rewritten or cut short."


def _rules(found: Verified) -> Iterator[TextLine]:
    if found.drift is None:
        is_broken = found.digest is None or found.first_bad_event
        why = "the chain is broken" if is_broken else "their system is not installed"
        yield f"The rules were not checked: {why}."
    elif found.drift:
        steps = spans([each.number for each in found.drift])
        yield Span(f"The rules have drifted: today they decide step {steps} otherwise.", "warn")
        yield "  That is no sign of tampering. The stored results stand until you `amend` them."
    else:
        yield [Span("The rules agree", "good"), ": today they give every stored result."]
