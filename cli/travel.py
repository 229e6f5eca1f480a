"""What `undo`, `redo` and `rewind` print."""

from collections.abc import Sequence

from cli import output
from cli.audience import seen_by
from cli.exchange import NOTHING_TO_SHOW, what_next
from cli.place import at_prompt
from combat_es import Chronicle, Fight
from combat_es.model.fold import AuditItem
from projections import account, history, working
from projections.differences import differences
from projections.text import Line, Span, indented


def report(
    before: Chronicle, fight: Fight, items: Sequence[AuditItem], *, as_json: bool, audience: str
) -> None:
    before, after = seen_by(audience, before), seen_by(audience, fight.chronicle)
    changes = list(differences(before, after, board_only=True))
    if audience == "referee":
        deeds = [history.deed(item) for item in items]
    else:
        # The audit is the referee's, and a value that has gone may only have been hidden.
        deeds = list(history.moves(before, after))
        changes = [change for change in changes if change.new is not None]
    if as_json:
        output.say_json({"did": deeds, **after.summary()})
        return
    changed: list[Line] = [Span(text, "warn") for text in account.by_fighter(changes)]
    if (question := after.question) and not at_prompt():
        changed.append(Span(f"Waiting: {working.asked(after.book, after.state, question)}", "warn"))
    output.say(*(deeds or [NOTHING_TO_SHOW]), *indented(changed), *what_next(after))
