from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from cli import options, output
from cli.audience import seen_by
from cli.place import Place, pass_place
from combat_es.spelling import one_of
from projections import history, phrasing
from projections.text import Line, dim, strong

if TYPE_CHECKING:
    from combat_es.api.precedents import Precedent


@click.command()
@click.argument("system", required=False)
@options.audience
@options.as_json
@pass_place
def command(place: Place, system: str | None, audience: str, as_json: bool) -> None:
    """List the log's rulings, each with the step that raised it.

    A new fight under the same system adopts them with precedents=yes; the latest on an option wins.

    \b
    Example:
      combat rulings
    """
    from combat_es.api.precedents import precedents

    log = place.log()
    if system:
        system = one_of(
            system, sorted({each.rules for each in log.fights()}), "rule system in this log"
        )
    found = precedents(log, system, lambda fight: seen_by(audience, fight))
    if as_json:
        output.say_json({"rulings": [_data(each) for each in found]})
    elif found:
        output.say_all(line for each in found for line in _lines(each))
    else:
        output.say('No rulings yet. Record one with: ruling OPTION=VALUE reason="why"')


def _raised_by(precedent: "Precedent") -> str | None:
    fight, step = precedent.fight, precedent.raised_by
    return phrasing.heading(fight.book, fight.until(step.number).state, step) if step else None


def _lines(precedent: "Precedent") -> Iterator[Line]:
    ruling, listing = precedent.ruling, precedent.fight.listing
    when = f", {history.local_time(ruling.at)}" if ruling.at else ""
    yield [strong(phrasing.pairs(precedent.options)), dim(f"  ({listing.rules})")]
    if ruling.line.reason:
        yield f"  {ruling.line.reason}"
    yield dim(f'  Ruled at step {ruling.number} of "{listing.name}"{when}')
    if precedent.raised_by:
        yield dim(f"  Raised by step {precedent.raised_by.number}: {_raised_by(precedent)}")


def _data(precedent: "Precedent") -> dict[str, Any]:
    ruling, listing, raiser = precedent.ruling, precedent.fight.listing, precedent.raised_by
    return {
        "options": precedent.options,
        "reason": ruling.line.reason,
        "rules": listing.rules,
        "fight": listing.name,
        "step": ruling.number,
        "at": ruling.at and ruling.at.isoformat(),
        "by": ruling.by,
        "raised_by": raiser and {"step": raiser.number, "heading": _raised_by(precedent)},
    }
