"""What `verify` found: a broken chain, kept apart from rules that have drifted."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from combat_es.model.chronicle import Chronicle, spans
from combat_es.model.revision import Drift
from projections import account, plain_data
from projections.rerolls import rerolls
from projections.text import Line, Span, counted, dim, indented
from projections.two_columns import row, side_by_side

if TYPE_CHECKING:
    from combat_es.api.verification import Verification


def lines(found: "Verification", *, in_detail: bool) -> Iterator[Line]:
    yield from _chain(found)
    yield from _rules(found)
    if not (in_detail and found.fight):
        return
    if found.drift:
        yield from _drifted_steps(found.fight, found.drift)
    if again := [str(each) for each in rerolls(found.fight)]:
        yield Span("Rolls that were taken back and made again:", "warn")
        yield from indented(again)


def _chain(found: "Verification") -> Iterator[Line]:
    if bad := found.first_bad_event:
        how = f"({found.first_bad_topic}) was altered" if found.first_bad_topic else "is missing"
        yield Span(f"The chain is broken: event {bad} {how}.", "bad")
        yield "  Everything before it is as it was stored, and can be exported."
    elif found.fight is None:
        yield Span("The chain is broken: the events are not those of a whole fight.", "bad")
    else:
        yield [Span("The chain holds", "good"), f" over {counted(found.events, 'event')}."]
        yield f"  Digest: {found.fight.digest}"
    if not found.catalogue_intact:
        yield Span("The log's list of fights was altered.", "bad")
    if found.digest_found_at:
        yield f"  It passes through {found.digest_sought}, at event {found.digest_found_at}."
    elif found.digest_sought:
        yield Span(f"The chain does not pass through {found.digest_sought}.", "bad")
        yield "  Either that is another fight's digest, or this record was rewritten or cut short."


def _rules(found: "Verification") -> Iterator[Line]:
    if found.drift is None:
        is_broken = found.fight is None or found.first_bad_event
        why = "the chain is broken" if is_broken else "their system is not installed"
        yield f"The rules were not checked: {why}."
    elif found.drift:
        steps = spans([each.stored.number for each in found.drift])
        yield Span(f"The rules have drifted: today they decide step {steps} otherwise.", "warn")
        yield "  That is no sign of tampering. The stored results stand until you `amend` them."
    else:
        yield [Span("The rules agree", "good"), ": today they give every stored result."]


def _drifted_steps(fight: Chronicle, drifts: Sequence[Drift]) -> Iterator[Line]:
    """Each drifted step with both its results."""
    drifted = {each.stored.number: each for each in drifts}
    yield row(dim("As stored"), dim("By today's rules"))
    for step, state in fight.walk():
        if each := drifted.get(step.number):
            today = None
            if each.today:
                then = state.copy()
                then.revert(step)
                then.apply(each.today)
                today = each.today, account.account(fight.book, then, each.today)
            stored = step, account.account(fight.book, state, step)
            yield from side_by_side(stored, today, f"Refused: {each.reason}")


def data(found: "Verification", *, in_detail: bool) -> dict[str, Any]:
    fight = found.fight if in_detail else None
    return {
        "ok": found.ok,
        "chain_holds": found.chain_holds,
        "events": found.events,
        "digest": found.fight and found.fight.digest,
        "first_bad_event": found.first_bad_event,
        "digest_found_at": found.digest_found_at,
        "drift": None if found.drift is None else [_drift(fight, each) for each in found.drift],
        "rolled_again": [each.data() for each in rerolls(fight)] if fight else None,
    }


def _drift(fight: Chronicle | None, drift: Drift) -> dict[str, Any]:
    if fight is None:
        return {"step": drift.stored.number}
    state = fight.until(drift.stored.number).state
    return {
        "step": drift.stored.number,
        "stored": plain_data.step_data(fight.book, state, drift.stored),
        "today": drift.today and plain_data.step_data(fight.book, state, drift.today),
        "refused": drift.reason or None,
    }
