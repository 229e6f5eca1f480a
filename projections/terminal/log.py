"""The reports about a whole log as text: fights, rulings, openings, scripts and imports."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from projections.terminal import board
from projections.text import Span, TextLine, columns, dim, strong
from projections.views.log import FightList, Ruling, ScriptRun, Started
from projections.wording.audit import local_time
from projections.wording.board import SHORT_DIGEST
from projections.wording.changes import cautions
from projections.wording.phrases import pairs, ruling
from projections.wording.step import heading
from projections.wording.words import counted

if TYPE_CHECKING:
    from combat_es.api.transfer import Imported


def fights(shown: FightList) -> list[TextLine]:
    if not shown.fights:
        return ["There are no fights to list. `combat new` starts one; --all lists the archived."]
    rows: list[list[TextLine]] = [[" ", dim("fight"), dim("rules"), dim("game session"), ""]]
    for each in shown.fights:
        mark = strong(">" if each.id == shown.current else "")
        rows.append([mark, each.name, each.rules, each.session, dim("archived" * each.archived)])
    return columns(rows)


def rulings(found: Sequence[Ruling]) -> Iterator[TextLine]:
    if not found:
        yield 'No rulings yet. Record one with: ruling "Your words", or: ruling OPTION=VALUE'
    for each in found:
        step = each.step
        when = f", {local_time(step.at)}" if step.at else ""
        yield [strong(ruling(each.options, each.rule, each.off)), dim(f"  ({each.fight.rules})")]
        if step.number and step.line.reason:
            yield f"  {step.line.reason}"
        yield dim(f'  Ruled at step {step.number} of "{each.fight.name}"{when}')
        if each.raised_by:
            yield dim(f"  Raised by step {each.raised_by.number}: {heading(each.raised_by)}")


def started(opening: Started) -> Iterator[TextLine]:
    listing, rows = opening.board.fight.listing, opening.board.rows
    yield [
        "Started ",
        strong(listing.name),
        f" under {listing.rules}, in game session {listing.session}.",
    ]
    if opening.options:
        yield f"Options: {pairs(opening.options)}"
    yield from (f"In force: {ruling({}, rule)}" for rule in opening.rules)
    if opening.inherits_seed:
        yield "Its seed is made from the earlier fight's, so the dice will not repeat."
    if standing := [row.name for row in rows if not row.is_out]:
        yield f"Kept: {', '.join(standing)}"
    if fallen := [row.name for row in rows if row.is_out]:
        yield Span(f"Kept, but still out: {', '.join(fallen)}", "warn")
        yield dim("Record `set NAME out=no` to bring one back, or `remove NAME`.")
    yield from _unadopted(opening)


def _unadopted(opening: Started) -> Iterator[TextLine]:
    for each in opening.unadopted:
        reason = f": {each.step.line.reason}" if each.step.line.reason else ""
        ruled = ruling(each.options, each.rule)
        yield f'Precedent not in force: {ruled}, from "{each.fight.name}"{reason}'
    if opening.unadopted:
        yield dim("Record it as a `ruling` here, or start fights with precedents=yes.")


def run(ran: ScriptRun) -> Iterator[TextLine]:
    for each in ran.fights:
        name = each.board.fight.listing.name
        checks = f", and {counted(each.checks, 'check')} held" if each.checks else ""
        yield f'Recorded {counted(len(each.steps), "step")} in "{name}"{checks}.'
        for view in each.doubtful:
            yield from (strong(f"! Step {view.number}: {text}") for text in cautions(view))
    yield from _unadopted(ran.started) if ran.started else ()
    yield from ("", *board.lines(ran.fights[-1].board))


def imported(found: "Sequence[Imported]") -> list[TextLine]:
    return list(map(_imported, found))


def _imported(each: "Imported") -> str:
    name = each.fight.name
    size = f"{counted(each.steps, 'step')}, digest {each.digest[:SHORT_DIGEST]}"
    match each.outcome:
        case "added" if name != each.sent_as:
            return f'Imported "{each.sent_as}" as "{name}", since another fight has that name.'
        case "added":
            return f'Imported "{name}": {size}.'
        case "extended":
            return f'Brought "{name}" up to date: {size}.'
        case "same":
            return f'"{name}" is already here.'
        case "older":
            return f'"{name}" is already here, and has gone further than the file.'
