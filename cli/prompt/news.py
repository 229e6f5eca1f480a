"""What others have done to a fight since it was last looked at."""

from projections import View
from projections.terminal import step
from projections.text import Span, TextLine, dim
from projections.wording.audit import what_was_done
from projections.wording.words import counted

MOST_TOLD = 8


def lines(view: View, seen: int) -> list[TextLine]:
    """Each write since the audit had `seen` items."""
    fight = view.seen
    items = fight.audit[seen:]
    told: list[TextLine] = [
        [Span(f"Meanwhile, from {item.by or 'elsewhere'}: ", "warn"), what_was_done(item)]
        for item in items[-MOST_TOLD:]
    ]
    if (earlier := len(items) - MOST_TOLD) > 0:
        told.insert(0, dim(f"({counted(earlier, 'earlier change')}: see `history --all`)"))
    last = fight.steps[-1]
    # A step that still waits is told when its question is asked.
    if items and last in items[-1].added and not last.question:
        told += step.lines(view.latest()[-1])
    return told
