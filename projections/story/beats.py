"""A step as a story sees it, before any words are chosen."""

from typing import Literal

from msgspec import Struct

from combat_es.model.lines import ActionLine
from combat_es.model.step import Step
from projections.story.health import Hurt
from projections.story.mentions import Mention
from projections.story.names import StoryNames, sides_of

BeatKind = Literal["exchange", "aside", "note", "ruling"]
Failure = Literal["missed", "foiled", "failed"]


class Beat(Struct, frozen=True):
    """What there is to tell of one step.

    Attributes:
        position: Its place on the timeline, which an amendment can set apart from its number.
        before: What came before the action, such as an entrance or a wound that bleeds.
        opening: The action itself.
        outcomes: What came of it.
        after: What came as the turn ended.
        remarks: The referee's words, which go in brackets.
        verbatim: Whole sentences that follow the rest, such as a note.
        failure: How it came to nothing, if it was an attempt on one fighter and did.
        is_unabridged: Whether the outcomes make sense only when all are told.
    """

    position: int
    step: Step
    round: int | None
    names: StoryNames
    kind: BeatKind = "aside"
    before: tuple[Mention, ...] = ()
    opening: Mention | None = None
    outcomes: tuple[Mention, ...] = ()
    after: tuple[Mention, ...] = ()
    remarks: tuple[str, ...] = ()
    verbatim: str = ""
    hurts: tuple[Hurt, ...] = ()
    failure: Failure | None = None
    is_unabridged: bool = False

    @property
    def actor(self) -> str | None:
        return self.step.line.who if isinstance(self.step.line, ActionLine) else None

    @property
    def targets(self) -> tuple[str, ...]:
        return self.step.line.targets if isinstance(self.step.line, ActionLine) else ()

    @property
    def mentions(self) -> tuple[Mention, ...]:
        return (*self.before, *filter(None, [self.opening]), *self.outcomes, *self.after)

    @property
    def is_secret(self) -> bool:
        """The players' view leaves a stand-in for a secret step, with no line behind it."""
        return self.step.line.secret and bool(self.step.text)

    @property
    def is_silent(self) -> bool:
        return not (self.mentions or self.verbatim)

    @property
    def is_plain(self) -> bool:
        """Whether it holds only an action and its outcomes, so that it can join a run."""
        return not (self.before or self.after or self.remarks or self.verbatim or self.is_secret)

    @property
    def is_bare(self) -> bool:
        """Whether it is a plain action that nothing came of, such as taking aim."""
        return self.is_plain and self.opening is not None and not self.outcomes

    @property
    def is_idle(self) -> bool:
        """Whether it is a plain action that changed nothing, and was no attempt on an enemy."""
        if self.is_bare:
            return True
        is_vain = bool(self.outcomes) and self.outcomes[-1].is_setback and not self.has_left_mark
        return self.is_plain and is_vain and not self.is_hostile

    @property
    def has_left_mark(self) -> bool:
        """Whether anything that matters came of the action, whatever came before it."""
        has_hurt = any(hurt.by or hurt.who in self.targets for hurt in self.hurts)
        return has_hurt or self.is_unabridged or any(each.matters for each in self.outcomes)

    @property
    def is_hostile(self) -> bool:
        """Whether it is aimed at anyone on another side."""
        return len(sides_of(self.names, (str(self.actor), *self.targets))) > 1
