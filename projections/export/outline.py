"""A story laid out in blocks, which each text format then marks up in its own way."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct

from projections.export import Export
from projections.secrecy import Seen
from projections.story import Detail
from projections.story.cast import ListItem
from projections.story.evening import evening
from projections.story.telling import Passage, Story, tell
from projections.views.board import status
from projections.wording import board
from projections.wording.questions import asked

PARAGRAPH_CHARACTERS = 280
"""A paragraph that has grown this long ends when the next fighter acts, unless little is left."""


class Block(Struct, frozen=True):
    """A heading has a `level`, from 1. A quote and an item may have a `label`."""

    kind: Literal["heading", "caption", "paragraph", "quote", "item", "working"]
    text: str
    label: str = ""
    level: int = 0


Section = list[list[Block]]
"""Groups of blocks. Those of one group, such as the items of a list, follow without a gap."""


def outline(export: Export) -> Section:
    """The whole export."""
    return [group for section in sections(export) for group in section]


def sections(export: Export) -> Iterator[Section]:
    """A few lines on all the fights together, if the export has a title, and then each fight."""
    if export.start is not None:
        yield list(filter(None, _instalment(export.chronicles[0], export.detail, export.start)))
        return
    stories = [tell(fight, export.detail) for fight in export.chronicles]
    if export.title:
        yield list(_evening(export.title, stories))
    level = 2 if export.title else 1
    for fight, story in zip(export.chronicles, stories, strict=True):
        swing = _swing(export, fight)
        if export.detail == "highlights":
            yield list(filter(None, _highlights(story, level, swing)))
        else:
            yield list(filter(None, _story(story, level, swing, export.detail)))


def _evening(title: str, stories: Sequence[Story]) -> Iterator[list[Block]]:
    yield [Block("heading", title, level=1)]
    if len(stories) > 1:
        yield [Block("paragraph", evening([story.totals for story in stories]))]


def _swing(export: Export, fight: Seen) -> list[Block]:
    """The turning point, if the fight's chances were asked for."""
    if (chances := export.chances.get(fight.listing.id)) is None:
        return []
    from projections.wording.swing import turning_point

    return [Block("paragraph", turning_point(chances))]


def _highlights(story: Story, level: int, swing: list[Block]) -> Iterator[list[Block]]:
    yield [Block("heading", story.title, level=level)]
    yield from ([Block("paragraph", text)] for text in story.highlights)
    yield swing


def _story(story: Story, level: int, swing: list[Block], detail: Detail) -> Iterator[list[Block]]:
    yield [Block("heading", story.title, level=level)]
    about = story.game, f"Game session: {story.session}"
    yield [Block("caption", ". ".join(filter(None, about)))]
    if story.cast:
        yield [Block("heading", "The cast", level=level + 1)]
        yield _items(story.cast)
    if story.house_rules and detail != "story":
        yield [Block("quote", story.house_rules, "Options")]
    yield from _chapters(story, level + 1)
    yield [Block("heading", story.aftermath.heading, level=level + 1)]
    yield [Block("paragraph", story.aftermath.verdict)]
    yield swing
    yield _items(story.aftermath.fighters)
    yield [Block("caption", f"Digest {story.digest[: board.SHORT_DIGEST]}")]


def _instalment(fight: Seen, detail: Detail, start: int) -> Iterator[list[Block]]:
    """The story from one step on, and then what the fight is waiting for."""
    story, state = tell(fight, detail, start), fight.state
    yield from _chapters(story, 2)
    if fight.question:
        yield [Block("quote", f"{asked(fight.book, state, fight.question)}.", "Waiting")]
    elif due := board.status(status(fight.book, state)):
        yield [Block("quote", f"{due}.")]
    # A step that waits is told again, whole, in the next instalment.
    last = fight.steps[-2 if fight.question else -1].number
    yield [Block("caption", f"Up to step {last}. Digest {story.digest[: board.SHORT_DIGEST]}")]


def _chapters(story: Story, level: int) -> Iterator[list[Block]]:
    told = [passage for passage in story.passages if passage.text]
    for round, passages in groupby(told, key=lambda passage: passage.round):
        yield [Block("heading", chapter_title(story, round), level=level)]
        yield from _paragraphs(list(passages))


def chapter_title(story: Story, round: int | None) -> str:
    if round:
        return f"Round {round}"
    # Where only a `round` line counts rounds, the first has no number in the log.
    first = next((passage.round for passage in story.passages if passage.round), None)
    return "The fight" if first is None else "Round 1" if first == 2 else "The opening"


def _items(entries: Sequence[ListItem]) -> list[Block]:
    return [Block("item", entry.text, entry.label) for entry in entries]


def _paragraphs(passages: Sequence[Passage]) -> Iterator[list[Block]]:
    text, actor = "", None
    to_come = sum(len(passage.text) for passage in passages)
    for passage in passages:
        is_quote = passage.kind in ("note", "ruling") or passage.is_secret
        is_full = len(text) >= PARAGRAPH_CHARACTERS and passage.actor not in (actor, None)
        is_full &= to_come >= PARAGRAPH_CHARACTERS // 2
        to_come -= len(passage.text)
        if text and (is_quote or is_full or len(text) >= 2 * PARAGRAPH_CHARACTERS):
            yield [Block("paragraph", text)]
            text = ""
        actor = passage.actor or actor
        if is_quote:
            yield [Block("quote", passage.text, label(passage))]
        else:
            text = f"{text} {passage.text}".lstrip()
        if passage.evidence:
            yield [Block("paragraph", text)] if text else []
            yield [Block("working", line) for line in passage.evidence]
            text = ""
    yield [Block("paragraph", text)] if text else []


def label(passage: Passage) -> str:
    if passage.kind == "ruling":
        return "Secret ruling" if passage.is_secret else "Ruling"
    return "Secret" if passage.is_secret else ""
