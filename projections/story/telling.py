"""A whole fight as a story: the cast, a passage for each step, and the aftermath."""

from collections import Counter

from msgspec import Struct

from combat_es.model import lines
from combat_es.model.chronicle import Chronicle
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.secrecy.seen import Seen
from projections.story import Detail
from projections.story.aftermath import Aftermath, aftermath
from projections.story.beat_builder import BeatBuilder
from projections.story.beats import Beat, BeatKind
from projections.story.cast import ListItem
from projections.story.evening import Totals, totals
from projections.story.evidence import evidence
from projections.story.exchanges import exchange
from projections.story.fates import fates
from projections.story.highlights import Retrospect, highlights
from projections.story.names import StoryNames
from projections.story.narrator import Narrator
from projections.views.step import step_views
from projections.wording import phrases


class Passage(Struct, frozen=True):
    """One step. It has no `text` if a story can do without it, or a later step speaks for it."""

    step: int
    round: int | None
    kind: BeatKind
    actor: str | None
    text: str
    is_secret: bool
    evidence: tuple[str, ...]


class Story(Struct, frozen=True):
    """A fight in words.

    Attributes:
        house_rules: The options that the fight began with, where they are not the default.
        passages: One for every step, in order.
        highlights: The fight in up to three short paragraphs.
        totals: What it adds to the account of an evening.
        phrase_uses: How often the passages use each template.
    """

    title: str
    game: str
    session: str
    digest: str
    house_rules: str
    cast: tuple[ListItem, ...]
    passages: tuple[Passage, ...]
    aftermath: Aftermath
    highlights: tuple[str, ...]
    totals: Totals
    phrase_uses: Counter[str]


def tell(fight: Seen, detail: Detail = "story", start: int = 0) -> Story:
    """With the dice, every step has its own words. Without them, like steps are told together.

    The passages begin with the step at the position `start`.
    """
    is_brief = detail in ("highlights", "story")
    builder = BeatBuilder(fight.book, is_brief=is_brief)
    beats: list[Beat] = []
    shown: dict[int, tuple[str, tuple[str, ...]]] = {}
    for position, (view, state) in enumerate(step_views(fight)):
        beats.append(builder.beat(position, view, state))
        if not view.step.line.quiet and (working := tuple(evidence(view, detail))):
            shown[view.number] = f"{phrases.heading(fight.book, state, view.step)}.", working
    opening = fight.steps[0].line
    # The name it was started with, so that renaming a fight does not reword it.
    title = opening.name if isinstance(opening, lines.FightLine) else ""
    narrator, fallen = Narrator(title), fates(fight)
    telling = beats[start:]
    told = narrator.in_runs(telling) if is_brief else narrator.one_by_one(telling)
    end = aftermath(fight, builder.cast, fallen, beats[-1].round, builder.has_begun)
    known = Retrospect(fight, builder.cast, beats, fallen, end)
    return Story(
        fight.listing.name,
        # With one action that takes any verb, the log does not know what game it was.
        "" if "declare" in fight.book.actions and not fight.book.health else fight.book.title,
        fight.listing.session,
        fight.digest,
        _house_rules(fight),
        builder.cast.listing(),
        tuple(_passage(beat, told, *shown.get(beat.step.number, ("", ()))) for beat in telling),
        end,
        highlights(known, title),
        totals(known),
        narrator.picker.uses,
    )


def tell_alone(book: Rulebook, state: State, step: Step, line: lines.ActionLine) -> str:
    """One action in full, with no regard to the rest of its fight. `state` is just after it."""
    names = StoryNames(state)
    beat = exchange(book, names, Beat(0, step, None, names), line, {}, is_brief=False)
    return Narrator(step.text).one_by_one([beat])[step.number]


def _passage(beat: Beat, told: dict[int, str], heading: str, working: tuple[str, ...]) -> Passage:
    number = beat.step.number
    text = told.get(number) or heading
    return Passage(number, beat.round, beat.kind, beat.actor, text, beat.is_secret, working)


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
