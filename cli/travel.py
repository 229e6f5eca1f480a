"""What `undo`, `redo` and `rewind` print."""

from collections.abc import Sequence

from cli import output
from cli.exchange import what_next
from combat_es import Chronicle, Fight
from combat_es.model.fold import AuditItem
from projections import account, history, working
from projections.differences import differences
from projections.text import Line, Span, indented


def report(before: Chronicle, fight: Fight, items: Sequence[AuditItem], *, as_json: bool) -> None:
    after = fight.chronicle
    if as_json:
        output.say_json({"did": [history.deed(item) for item in items], **after.summary()})
        return
    changes = account.by_fighter(differences(before, after, board_only=True))
    changed: list[Line] = [Span(text, "warn") for text in changes]
    if question := after.question:
        changed.append(Span(f"Waiting: {working.asked(after.book, after.state, question)}", "warn"))
    output.say_all([*map(history.deed, items), *indented(changed), *what_next(after)])
