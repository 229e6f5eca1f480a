"""One fight as the page shows it."""

from itertools import groupby

from msgspec import Struct

from combat_es.model.lines import AddLine, FightLine
from combat_es.model.state import is_fighter
from combat_es.spelling import folded
from projections.export.outline import chapter_title, label
from projections.export.page.chances import ChanceChart, chance_chart
from projections.export.page.chart import HealthChart, chart
from projections.export.page.corrections import Corrections, corrections
from projections.export.page.frames import Frames
from projections.secrecy import Seen
from projections.story.telling import Passage, Story, tell
from projections.views.chances import Chances
from projections.views.step import step_views
from projections.views.why import explained
from projections.wording.why import Explanation, RuleNote, explanation_of

SIDE_COLOURS = 6


class Moment(Struct, frozen=True):
    """One step, with the frame of the board just after it and the ids of those it `changed`."""

    passage: Passage
    label: str
    why: Explanation
    frame: str
    changed: list[str]


class PageFight(Struct, frozen=True):
    """One fight. `anchor` begins each of its ids, and the player starts at position `opens_at`."""

    anchor: str
    story: Story
    credit: str
    chapters: list[tuple[str, list[Moment]]]
    length: int
    opens_at: int
    frames: Frames
    chart: HealthChart | None
    colours: dict[str, int]
    rules: list[RuleNote]
    corrections: Corrections
    chances: ChanceChart | None


def replay(fight: Seen, anchor: str, chances: Chances | None = None) -> PageFight:
    story, frames = tell(fight), Frames(fight.book)
    moments: list[Moment] = []
    for (view, state), passage in zip(step_views(fight), story.passages, strict=True):
        why = explanation_of(explained(view, state, {}))
        frame = frames.frame(state, view.step)
        moments.append(Moment(passage, label(passage), why, frame, frames.changed))
    by_round = groupby(moments, key=lambda moment: moment.passage.round)
    is_setup = [isinstance(step.line, AddLine | FightLine) for step in fight.steps]
    rules = {rule.id: rule for moment in moments for rule in moment.why.rules}
    return PageFight(
        anchor,
        story,
        fight.book.credit,
        [(chapter_title(story, round), list(group)) for round, group in by_round],
        len(moments),
        [*is_setup, False].index(False) - 1,
        frames,
        chart(fight, frames.order),
        _colours(fight),
        [rules[id] for id in sorted(rules)],
        corrections(fight),
        chance_chart(chances) if chances else None,
    )


def _colours(fight: Seen) -> dict[str, int]:
    """A colour for each side, however its name was spelled."""
    effects = (effect for step in fight.steps for effect in step.effects)
    sides = [str(e.new) for e in effects if e.field == "side" and is_fighter(e.who)]
    order = {side: place for place, side in enumerate(dict.fromkeys(map(folded, sides)))}
    return {side: order[folded(side)] % SIDE_COLOURS for side in sides}
