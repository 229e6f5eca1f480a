from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from cli import options, output
from cli.place import Place, pass_place
from cli.progress import progress
from projections import comparison, plain_data
from projections.rerolls import rerolls
from projections.text import Line, Span, counted, indented

if TYPE_CHECKING:
    from combat_es.api.verification import Verification


@click.command()
@click.option("--digest", metavar="DIGEST", help="Check that the chain passes through this digest.")
@options.audience
@options.as_json
@pass_place
def command(place: Place, digest: str | None, audience: str, as_json: bool) -> None:
    """Check that the record is as it was stored, and that today's rules still agree with it.

    A broken chain means that the log was altered or damaged. Drift means only that a rule has been
    corrected since. It also lists rolls that were taken back and made again. The exit status is 1
    if a check fails.

    \b
    Example:
      combat verify
      combat verify --digest 81ae8adb1597
    """
    with progress("Steps") as update:
        found = place.fight().verify(digest, progress=update)
    # Players learn which steps have drifted, but not how, and see nothing of the audit.
    shown = replace(found, fight=None) if audience == "players" else found
    if as_json:
        output.say_json(_data(found, shown))
    else:
        output.say_all([*_chain(found), *_rules(shown), *_rolled_again(shown)])
    if not found.ok:
        raise click.exceptions.Exit(1)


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
        why = (
            "the chain is broken"
            if not found.chain_holds and found.first_bad_event
            else "their system is not installed"
        )
        yield f"The rules were not checked: {why}."
    elif not found.drift:
        yield [Span("The rules agree", "good"), ": today they give every stored result."]
    else:
        steps = ", ".join(str(each.stored.number) for each in found.drift)
        yield Span(f"The rules have drifted: today they decide step {steps} otherwise.", "warn")
        yield "  That is no sign of tampering. The stored results stand until you `amend` them."
        if found.fight:
            yield from comparison.drift_lines(found.fight, found.drift)


def _rolled_again(found: "Verification") -> Iterator[Line]:
    if found.fight and (again := [str(each) for each in rerolls(found.fight)]):
        yield Span("Rolls that were taken back and made again:", "warn")
        yield from indented(again)


def _data(found: "Verification", shown: "Verification") -> dict[str, Any]:
    fight = shown.fight
    drift: list[dict[str, Any]] = [{"step": each.stored.number} for each in found.drift or ()]
    for entry, each in zip(drift, found.drift or (), strict=True):
        if fight:
            state = fight.until(each.stored.number).state
            entry["stored"] = plain_data.step_data(fight.book, state, each.stored)
            entry["today"] = each.today and plain_data.step_data(fight.book, state, each.today)
            entry["refused"] = each.reason or None
    return {
        "ok": found.ok,
        "chain_holds": found.chain_holds,
        "events": found.events,
        "digest": found.fight and found.fight.digest,
        "first_bad_event": found.first_bad_event,
        "digest_found_at": found.digest_found_at,
        "drift": None if found.drift is None else drift,
        "rolled_again": [each.data() for each in rerolls(fight)] if fight else None,
    }
