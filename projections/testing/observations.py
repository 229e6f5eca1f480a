"""Everything that a viewer can get from a fight, as text that can be compared."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import msgspec

from combat_es import Refused
from projections import View
from projections.json import board, comparison, history, luck, odds, verification, why, writes
from projections.terminal import board as board_text
from projections.terminal import comparison as comparison_text
from projections.terminal import field_history as field_text
from projections.terminal import history as history_text
from projections.terminal import luck as luck_text
from projections.terminal import odds as odds_text
from projections.terminal import plain_text
from projections.terminal import verification as verification_text
from projections.terminal import why as why_text
from projections.terminal import writes as writes_text
from projections.text import Line

_OF_THE_RECORD = re.compile(
    r'\b[0-9a-f]{64}\b|(?<=igest )[0-9a-f]{12}|"at": "[^"]*"|"events": \d+|over \d+ events'
)
"""The digest, the times and the number of events, which no two fights share."""

Renderers = tuple[Callable[[Any], Iterable[Line]], Callable[[Any], object]]

WHAT_IF: Renderers = comparison_text.lines, comparison.data
ODDS: Renderers = odds_text.lines, odds.data
RECORDED: Renderers = writes_text.recorded, writes.recorded
MOVED: Renderers = writes_text.moved, writes.moved


def observed(call: Callable[[], object], renderers: Renderers) -> str:
    """What a call gives as text and as JSON, or its refusal."""
    try:
        result = call()
    except Refused as refusal:
        return f"{refusal.code}: {refusal}"
    as_text, as_data = renderers
    data = msgspec.json.format(msgspec.json.encode(as_data(result))).decode()
    return _OF_THE_RECORD.sub("", f"{plain_text(as_text(result))}\n{data}")


def reports(view: View, *, with_slow: bool) -> Iterator[tuple[str, str]]:
    """Each report, with its name. The slow ones weigh exchanges or draw the page."""
    yield "show", observed(view.board, (board_text.lines, board.data))
    yield "history", observed(view.history, (history_text.lines, history.data))
    yield "replay", plain_text(history_text.replay(view.history()))
    for number in [step.number for step in view.seen.steps]:
        yield f"why {number}", observed(partial(view.why, number), (why_text.lines, why.data))
    for name in view.seen.state.nameable.values():
        call = partial(view.fighter_history, name)
        yield f"why {name}", observed(call, (field_text.lines, why.fighter))
    for format in ("md", "html") if with_slow else ("md",):
        yield f"export {format}", _OF_THE_RECORD.sub("", view.export(format, detail="full").text())
    if with_slow:
        yield "luck", observed(view.luck, (luck_text.lines, luck.data))
        yield "verify", observed(view.verify, (verification_text.lines, verification.data))
