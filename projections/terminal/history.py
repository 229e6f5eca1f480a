"""The steps that stand, one a line or in full, and the audit."""

from collections.abc import Iterator

from projections.terminal import step
from projections.text import Span, TextLine, columns, dim, indented, strong
from projections.views.history import Audit, History
from projections.wording.audit import FATES, local_time, rolled_again, what_was_done
from projections.wording.step import gist, worded


def lines(history: History) -> Iterator[TextLine]:
    """One line a step."""
    rows: list[list[TextLine]] = []
    for view in history.steps:
        told = worded(view)
        summary = gist(view, told)
        remarks = "".join(f" ({remark})" for remark in told.remarks)
        rows.append(
            [dim(str(view.number)), [told.heading, dim(remarks + (summary and f": {summary}"))]]
        )
    for heading, row in zip(_round_headings(history), columns(rows, right=[0]), strict=True):
        yield from [strong(heading), row] if heading else [row]


def replay(history: History) -> Iterator[TextLine]:
    """Each step in full, with its working."""
    for heading, view in zip(_round_headings(history), history.steps, strict=True):
        yield from ("", strong(heading)) if heading else ()
        yield from step.lines(view)


def _round_headings(history: History) -> Iterator[str]:
    """For each step, a heading if it is the first of its round."""
    shown = None
    for view in history.steps:
        yield f"== Round {view.round} ==" if view.round and view.round != shown else ""
        shown = view.round


def audit(shown: Audit) -> list[TextLine]:
    rows: list[list[TextLine]] = []
    for row in shown.rows:
        item, note = row.item, Span(f"  [{FATES[row.fate]}]" if row.fate else "", "warn")
        rows.append([dim(local_time(item.at)), dim(item.by), [what_was_done(item), note]])
    again = indented(Span(rolled_again(reroll), "warn") for reroll in shown.rerolls)
    return [*columns(rows), *(["", "Rolled again:", *again] if again else [])]
