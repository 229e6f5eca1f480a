"""The changes of a fighter's fields, as tables."""

from collections.abc import Iterator

from combat_es.model.data import spelled
from projections.text import TextLine, columns, dim, indented, strong
from projections.views.field_history import FieldChange, FighterHistory
from projections.wording.phrases import cause
from projections.wording.step import heading
from projections.wording.words import owning


def lines(history: FighterHistory) -> Iterator[TextLine]:
    if not history.fields:
        yield f"No change to {history.fighter} can be shown."
    for each in history.fields:
        rows = list(map(_row, each.changes))
        yield strong(f"{owning(history.fighter)} {each.field}: {spelled(each.value)}")
        yield from indented(columns(rows, right=[1, 2]) if rows else ["No step has set it."])


def _row(change: FieldChange) -> list[TextLine]:
    view = change.step
    outcome = cause(view.book, view.names, view.step, change.resolved)
    return [
        dim(f"step {view.number}"),
        "" if change.difference is None or change.old is None else f"{change.difference:+}",
        spelled(change.new),
        [heading(view), f": {outcome}" if outcome else "", dim(f"  [{change.resolved.rule}]")],
    ]
