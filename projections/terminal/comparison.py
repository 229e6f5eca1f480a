"""A what-if as text: the two timelines side by side, and how each ends."""

from collections.abc import Iterator
from itertools import groupby

from combat_es.errors import listed
from combat_es.model.chronicle import spans
from combat_es.model.data import spelled
from projections.terminal.two_columns import row, side_by_side
from projections.text import Span, TextLine, columns, dim, indented, strong, wrapped
from projections.views.comparison import Amendment, Comparison, StepPair
from projections.views.step import StepView
from projections.wording.comparison import stale, verdict, warnings
from projections.wording.step import worded


def lines(comparison: Comparison, *, with_stop: bool = True) -> list[TextLine]:
    """Without `with_stop`, the caller says why the replay stops."""
    revision = comparison.revision
    out: list[TextLine] = [strong(f"What if: {', '.join(revision.changes.spelled)}")]
    if revision.first_difference is None:
        out.append("It makes no difference: with the same dice, every step has the same result.")
        if revision.after.question:
            out.append("The last step is still waiting, and may yet come out otherwise.")
        return [*out, *_warnings(comparison)]
    out += [f"The first difference is at step {revision.first_difference}.", ""]
    out += [row(dim("As recorded"), dim("What if")), *_timelines(comparison)]
    if with_stop and (stop := revision.stopped):
        out += ["", *wrapped(f"The replay stops at step {stop.step}. {stop.reason}", tone="warn")]
    return [*out, *_endings(comparison), *_warnings(comparison)]


def with_offer(comparison: Comparison) -> list[TextLine]:
    """A what-if, and how to finish one that stops or ends undecided."""
    offer = dim("To see who would have won, add --play-out.")
    return [*lines(comparison), *[offer] * comparison.can_be_played_out]


def preview(comparison: Comparison) -> list[TextLine]:
    """What an amendment would do. With no changes, it would only mend the stale later fights."""
    if comparison.revision.changes:
        return [*lines(comparison, with_stop=False), ""]
    return [line for each in comparison.stale for line in wrapped(stale(each), tone="warn")]


def amendment(made: Amendment, command: str) -> Iterator[TextLine]:
    """What an amendment did. `command` goes before a command's name in a hint."""
    if made.comparison.revision.changes:
        yield f"Amended. `{command}undo` takes it back."
    for each in made.carried:
        yield f'Carried into "{each.name}", which has an `undo` of its own.'
    if names := [f'"{each.name}"' for each in made.comparison.stale]:
        yield Span(
            f"Left stale: {listed(names, 'and')}. `{command}amend --carry` mends that.", "warn"
        )


def _warnings(comparison: Comparison) -> list[TextLine]:
    illegal = comparison.revision.illegal
    notes = [f"Step {each.step} is dropped as illegal. {each.reason}" for each in illegal]
    notes += [f"Warning: {warning}" for warning in warnings(comparison)]
    return [*[""] * bool(notes), *(line for note in notes for line in wrapped(note, tone="warn"))]


def _timelines(comparison: Comparison) -> Iterator[TextLine]:
    stop, first = comparison.revision.stopped, comparison.revision.first_difference

    def is_same(pair: StepPair) -> bool:
        old, new = pair.recorded, pair.replayed
        return bool(old and new and pair.number != first and _upshot(old) == _upshot(new))

    for same, run in groupby(comparison.steps, key=is_same):
        pairs = list(run)
        if same:
            numbers = [pair.number for pair in pairs]
            yield dim(f"Step{'s' * (len(numbers) > 1)} {spans(numbers)}: the same")
            continue
        for pair in pairs:
            absent = "(cannot be played)" if stop and pair.number == stop.step else "(dropped)"
            yield from side_by_side(pair.recorded, pair.replayed, absent)


def _upshot(view: StepView) -> object:
    told = worded(view)
    sentences = [each.sentence for each in told.outcomes if each.sentence]
    return told.heading, sentences, told.changes, told.waiting


def _endings(comparison: Comparison) -> list[TextLine]:
    endings, stop = comparison.endings, comparison.revision.stopped
    rows: list[list[TextLine]] = [
        ["" if place else who, change.field, spelled(change.old), spelled(change.new)]
        for who, changes in groupby(endings.changes, key=lambda change: change.who)
        for place, change in enumerate(changes)
    ]
    rows += [[name, "", "there", "not there"] for name in endings.only_recorded]
    rows += [[name, "", "not there", "there"] for name in endings.only_replayed]
    if stop and not rows:
        return ["", *wrapped(verdict(comparison))] if comparison.recorded_winner else []
    title = f"How they stand just before step {stop.step}" if stop else "How they end"
    header: list[TextLine] = ["", "", dim("as recorded"), dim("what if")]
    out: list[TextLine] = ["", strong(title), *(indented(columns([header, *rows])) if rows else [])]
    if endings.alike:
        out += wrapped(f"The same either way: {listed(endings.alike, 'and')}.", "  ")
    return [*out, *wrapped(verdict(comparison))]
