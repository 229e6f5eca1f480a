"""A whole fight as a story: the cast, a passage for each step, and the ending."""

from typing import Literal, assert_never

from msgspec import Struct

from combat_es.model import lines
from combat_es.model.chronicle import Chronicle
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.secrecy.seen import Seen
from projections.story import Detail, referee_lines
from projections.story.cast import Ending, ListItem, cast, ending
from projections.story.clauses import Wording
from projections.story.evidence import evidence
from projections.story.exchanges import Narrator
from projections.views.step import step_views
from projections.wording import phrases

Kind = Literal["exchange", "aside", "note", "ruling"]


class Passage(Struct, frozen=True):
    """One step. It has no `text` if a story can do without it."""

    step: int
    round: int | None
    kind: Kind
    actor: str | None
    text: str
    is_secret: bool
    evidence: tuple[str, ...]


class Story(Struct, frozen=True):
    """`house_rules` are the options that the fight began with, where they are not the default."""

    title: str
    game: str
    session: str
    digest: str
    house_rules: str
    cast: tuple[ListItem, ...]
    passages: tuple[Passage, ...]
    ending: Ending
    highlights: tuple[str, ...]
    """The fight in a few short paragraphs."""


def tell(fight: Seen, detail: Detail = "story") -> Story:
    opening = fight.steps[0].line
    # The name it was started with, so that renaming a fight does not reword it.
    wording = Wording(opening.name if isinstance(opening, lines.FightLine) else "")
    narrator = Narrator(fight.book, wording)
    passages: list[Passage] = []
    has_begun = False
    for view, state in step_views(fight):
        round, step, line = view.round, view.step, view.step.line
        if not isinstance(line, lines.ActionLine) or (passages and passages[-1].round != round):
            narrator.pause()
        has_begun |= isinstance(line, lines.ActionLine)
        kind, text = _told(narrator, state, step, has_begun)
        actor = line.who if isinstance(line, lines.ActionLine) else None
        shown = tuple(evidence(view, detail))
        if shown and not text:
            text = f"{phrases.heading(fight.book, state, step)}."
        # The players' view leaves a stand-in for a secret step, with no line behind it.
        is_secret = line.secret and bool(step.text)
        passages.append(Passage(step.number, round, kind, actor, text, is_secret, shown))
    end = ending(fight, passages[-1].round, has_begun)
    return Story(
        fight.listing.name,
        # With one action that takes any verb, the log does not know what game it was.
        "" if "declare" in fight.book.actions and not fight.book.health else fight.book.title,
        fight.listing.session,
        fight.digest,
        _house_rules(fight),
        cast(fight),
        tuple(passages),
        end,
        (end.verdict,),
    )


def _told(narrator: Narrator, state: State, step: Step, has_begun: bool) -> tuple[Kind, str]:
    line = step.line
    match line:
        case lines.ActionLine():
            return "exchange", narrator.exchange(state, step, line)
        case lines.NoteLine():
            return "note", line.text
        case lines.RulingLine():
            return "ruling", referee_lines.ruling(line)
        case lines.FightLine():
            return "note" if line.reason else "aside", line.reason
        case lines.AddLine():
            is_news = has_begun or line.reason
            words = referee_lines.arrival(state, line, narrator.wording) if is_news else ""
        case lines.SetLine():
            words = referee_lines.update(narrator.book, state, step, line)
        case lines.RemoveLine():
            words = referee_lines.departure(state, step, line)
        case lines.RollLine():
            words = referee_lines.loose_roll(state, step, line)
        case _:
            assert_never(line)
    return "aside", f"{words} {narrator.aftermath(state, step)}".strip()


def _house_rules(fight: Chronicle) -> str:
    opening, entries = fight.steps[0].line, fight.book.options
    options = opening.options if isinstance(opening, lines.FightLine) else {}
    return phrases.pairs(
        {
            name: value
            for name, value in options.items()
            if (entry := entries.get(name))
            and not entry.housekeeping
            and (value,) != entry.readings[:1]
        }
    )
