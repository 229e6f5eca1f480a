"""Everything that a viewer can get from a fight, as text that can be compared."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import msgspec

from combat_es import Refused, Runs
from projections import View
from projections.json import (
    board,
    comparison,
    history,
    luck,
    odds,
    simulation,
    verification,
    why,
    writes,
)
from projections.live_view import LiveView
from projections.terminal import board as board_text
from projections.terminal import comparison as comparison_text
from projections.terminal import field_history as field_text
from projections.terminal import history as history_text
from projections.terminal import luck as luck_text
from projections.terminal import odds as odds_text
from projections.terminal import plain_text
from projections.terminal import simulation as simulation_text
from projections.terminal import verification as verification_text
from projections.terminal import why as why_text
from projections.terminal import writes as writes_text
from projections.text import TextLine

_OF_THE_RECORD = re.compile(
    r'\b[0-9a-f]{64}\b|(?<=igest )[0-9a-f]{12}|"at": "[^"]*"|"events": \d+|over \d+ events'
)
"""The digest, the times and the number of events, which no two fights share."""

Renderers = tuple[Callable[[Any], Iterable[TextLine]], Callable[[Any], object]]

WHAT_IF: Renderers = comparison_text.lines, comparison.data
ODDS: Renderers = odds_text.lines, odds.data
RECORDED: Renderers = writes_text.recorded, writes.recorded
MOVED: Renderers = writes_text.moved, writes.moved
FIGHTER: Renderers = field_text.lines, why.fighter
SIMULATION: Renderers = simulation_text.lines, simulation.data
PLAYED_OUT: Renderers = simulation_text.play_out, simulation.play_out

FEW_RUNS = Runs(2, jobs=1, most_rounds=2)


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
    """Each report, with its name. The slow ones weigh exchanges, play on or draw a page."""
    yield "show", observed(view.board, (board_text.lines, board.data))
    yield "history", observed(view.history, (history_text.lines, history.data))
    yield "replay", plain_text(history_text.replay(view.history()))
    for number in [step.number for step in view.seen.steps]:
        yield f"why {number}", observed(partial(view.why, number), (why_text.lines, why.data))
    for name in view.seen.state.nameable.values():
        call = partial(view.fighter_history, name)
        yield f"why {name}", observed(call, FIGHTER)
    yield "export md", _exported(view, "md", detail="full")
    if with_slow:
        yield "export html", _exported(view, "html", detail="full")
        yield "export highlights", _exported(view, "md", detail="highlights")
        yield "export --chances", _exported(view, "md", chances=FEW_RUNS)
        yield "simulate", observed(partial(view.simulate, runs=FEW_RUNS), SIMULATION)
        yield "the live table", screen(LiveView(view.fight, view.viewer))
        yield "luck", observed(view.luck, (luck_text.lines, luck.data))
        yield "verify", observed(view.verify, (verification_text.lines, verification.data))


def screen(view: LiveView) -> str:
    """All that a page of the live table is drawn from, a part on each line."""
    controls, fighters = view.controls(), view.seen.state.names
    forms = (controls.form(who, each.name) for who in fighters for each in controls.of_fighter(who))
    parts = (
        *view.feed(len(view.seen.steps)),
        *view.news,
        *view.asks(),
        *map(view.sheet, fighters),
        *controls.of_fight(),
        *forms,
    )
    return "\n".join((*map(repr, parts), view.moment))


def _exported(view: View, format: str, **options: Any) -> str:
    try:
        return _OF_THE_RECORD.sub("", view.export(format, **options).text())
    except Refused as refusal:
        return str(refusal)
