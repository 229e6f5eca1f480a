"""A line, and everything that it led to."""

from collections.abc import Iterator
from datetime import datetime

from combat_es.model.data import Data
from combat_es.model.events import (
    Chosen,
    Declared,
    Effect,
    Event,
    Happening,
    Question,
    Resolved,
    Rolled,
    Settled,
    Suspended,
)
from combat_es.model.lines import Answer, Line


class Step(Data, frozen=True):
    """A line and its results. `text` is as first typed. One with a `question` is waiting."""

    number: int
    line: Line
    text: str
    rules_version: int
    happenings: tuple[Happening, ...]
    spare: tuple[Answer, ...] = ()
    question: Question | None = None
    at: datetime | None = None
    by: str = ""

    @property
    def resolutions(self) -> list[Resolved]:
        return [event for event in self.happenings if isinstance(event, Resolved)]

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(each.warning for each in self.resolutions if each.warning))

    @property
    def effects(self) -> list[Effect]:
        return [effect for resolved in self.resolutions for effect in resolved.effects]

    @property
    def net_effects(self) -> list[Effect]:
        """One for each field that the step left different: from its first value to its last."""
        effects = self.effects
        first = {(each.who, each.field): each.old for each in reversed(effects)}
        last = {(each.who, each.field): each.new for each in effects}
        return [Effect(*at, first[at], new) for at, new in last.items() if first[at] != new]

    @property
    def used(self) -> list[Answer]:
        """The answers that were asked for, each pinned to its fighter, blow and die."""
        return [answer for event in self.happenings for answer in pinned(event)]

    @property
    def answers(self) -> tuple[Answer, ...]:
        """What the step is decided again with. A choice that nobody had is not among them."""
        return (*(answer for answer in self.used if answer.source != "only"), *self.spare)

    def events(self, *, staged: bool = False) -> Iterator[Event]:
        """The events that store this step."""
        yield Declared(self.number, self.line, self.text, self.rules_version, staged)
        yield from self.events_after(0)

    def events_after(self, stored: int) -> Iterator[Event]:
        """The events still to store when the first few happenings already are."""
        yield from self.happenings[stored:]
        if self.question:
            yield Suspended(self.number, self.question, self.spare)
        else:
            yield Settled(self.number, self.spare)


def pinned(event: Happening) -> list[Answer]:
    if isinstance(event, Chosen):
        return [Answer(event.key, event.choice, event.who, event.scope, source=event.source)]
    if isinstance(event, Rolled):
        return [
            Answer(event.key, str(face), event.who, event.scope, event.sides, source=event.source)
            for face in event.faces
        ]
    return []
