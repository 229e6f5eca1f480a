"""What others have done to a fight since it was last looked at."""

from combat_es import Chronicle
from projections import account, history
from projections.text import Line, Span, counted, dim

MOST_TOLD = 8


def lines(fight: Chronicle, seen: int) -> list[Line]:
    """`seen` is how many items the audit had then."""
    items = fight.audit[seen:]
    told: list[Line] = [
        [Span(f"Meanwhile, from {item.by or 'elsewhere'}: ", "warn"), history.deed(item)]
        for item in items[-MOST_TOLD:]
    ]
    if (earlier := len(items) - MOST_TOLD) > 0:
        told.insert(0, dim(f"({counted(earlier, 'earlier change')}: see `history --all`)"))
    last = fight.steps[-1]
    # A step that still waits is told when its question is asked.
    if items and last in items[-1].added and not last.question:
        told += account.lines(account.account(fight.book, fight.state, last))
    return told
