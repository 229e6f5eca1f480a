"""One fight as the page shows it."""

from datetime import UTC
from itertools import groupby

from msgspec import Struct

from combat_es.model.lines import AddLine, FightLine
from combat_es.model.state import is_fighter
from combat_es.spelling import folded
from projections.export.outline import chapter_title, label
from projections.export.page.chart import Chart, chart
from projections.export.page.frames import Frames
from projections.secrecy import Seen
from projections.story.telling import Passage, Story, tell
from projections.views.rerolls import rerolls
from projections.views.step import step_views
from projections.views.why import explained
from projections.wording.audit import rolled_again, what_was_done
from projections.wording.why import Explanation, RuleNote, explanation_of

CORRECTIONS = ("reopened", "amended", "undone", "rewound", "redone")
SIDE_COLOURS = 6


class Moment(Struct, frozen=True):
    """One step, with the frame of the board just after it."""

    position: int
    passage: Passage
    label: str
    why: Explanation
    frame: str


class Correction(Struct, frozen=True):
    at: str
    by: str
    text: str


class Replay(Struct, frozen=True):
    """`anchor` begins each id of this fight. The player starts at the position `opens_at`.

    `corrections` is None where the audit is not for showing.
    """

    anchor: str
    story: Story
    credit: str
    chapters: list[tuple[str, list[Moment]]]
    length: int
    opens_at: int
    frames: Frames
    chart: Chart | None
    colours: dict[str, int]
    rules: list[RuleNote]
    corrections: list[Correction] | None
    rolled_again: list[str]


def replay(fight: Seen, anchor: str) -> Replay:
    story, frames = tell(fight), Frames(fight.book)
    moments: list[Moment] = []
    for (view, state), passage in zip(step_views(fight), story.passages, strict=True):
        why = explanation_of(explained(view, state, {}))
        moments.append(
            Moment(len(moments), passage, label(passage), why, frames.frame(state, view.step))
        )
    by_round = groupby(moments, key=lambda moment: moment.passage.round)
    is_setup = [isinstance(step.line, AddLine | FightLine) for step in fight.steps]
    rules = {rule.id: rule for moment in moments for rule in moment.why.rules}
    return Replay(
        anchor,
        story,
        fight.book.credit,
        [(chapter_title(story, round), list(group)) for round, group in by_round],
        len(moments),
        [*is_setup, False].index(False) - 1,
        frames,
        chart(fight),
        _colours(fight),
        [rules[id] for id in sorted(rules)],
        _corrections(fight) if fight.audit else None,
        list(map(rolled_again, rerolls(fight))),
    )


def _colours(fight: Seen) -> dict[str, int]:
    """A colour for each side, however its name was spelled."""
    effects = (effect for step in fight.steps for effect in step.effects)
    sides = [str(e.new) for e in effects if e.field == "side" and is_fighter(e.who)]
    order = {side: place for place, side in enumerate(dict.fromkeys(map(folded, sides)))}
    return {side: order[folded(side)] % SIDE_COLOURS for side in sides}


def _corrections(fight: Seen) -> list[Correction]:
    return [
        Correction(f"{item.at.astimezone(UTC):%Y-%m-%d %H:%M} UTC", item.by, what_was_done(item))
        for item in fight.audit
        if item.deed in CORRECTIONS
    ]
