"""Turning a fight's steps into beats."""

from typing import assert_never

from msgspec.structs import replace

from combat_es.model import lines
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from projections.secrecy.seen import is_stand_in
from projections.story import exchanges, health, outcomes, referee_lines
from projections.story.beats import Beat
from projections.story.cast import Cast, is_kept
from projections.story.facts import Recurrence
from projections.story.fates import named_fate
from projections.story.mentions import Mention, together
from projections.story.names import StoryNames
from projections.views.step import StepView


class BeatBuilder:
    """Makes the beat of each step of one fight, in order, and gathers its `cast` on the way."""

    def __init__(self, book: Rulebook, *, is_brief: bool) -> None:
        self.book, self.cast, self.has_begun = book, Cast(book), False
        self._is_brief = is_brief
        self._names = StoryNames(State())
        self._last_actor: tuple[str | None, int | None] | None = None
        self._last_deeds: dict[str | None, tuple[str, tuple[str, ...]]] = {}

    def beat(self, position: int, view: StepView, state: State) -> Beat:
        """The beat of the next step. `state` is the one just after it."""
        step, line = view.step, view.step.line
        self.cast.follow(step, state)
        if self._names.fields is not view.names.fields:
            self._names = StoryNames(view.names, self.cast.kinds)
        beat = Beat(position, step, view.round, self._names)
        if isinstance(line, lines.ActionLine):
            # A party may be healed or blessed before its enemies are added.
            self.has_begun |= bool(line.who) or line.action not in ("heal", "condition")
        if line.quiet or is_kept(line):
            return beat
        hurts = (hurt for each in step.resolutions for hurt in health.hurts(self.book, state, each))
        beat = self._told(replace(beat, hurts=tuple(hurts)), StoryNames(state, self.cast.kinds))
        entrances = tuple(referee_lines.entrances(self.book, state, step)) if self.has_begun else ()
        if entrances and is_stand_in(step):
            beat = replace(beat, kind="aside", verbatim="")
        return replace(beat, before=(*entrances, *beat.before))

    def _told(self, beat: Beat, state: State) -> Beat:
        book, step, line = self.book, beat.step, beat.step.line
        is_setup = not self.has_begun and self._is_brief
        mentions: list[Mention] = []
        match line:
            case lines.ActionLine():
                recurrence = self._recurrence(line, beat.round)
                return exchanges.exchange(book, state, beat, line, recurrence, self._is_brief)
            case lines.NoteLine():
                return replace(beat, kind="note", verbatim=line.text)
            case lines.FightLine():
                return replace(beat, kind="note" if line.reason else "aside", verbatim=line.reason)
            case lines.RulingLine():
                words = "" if is_setup and not line.reason else referee_lines.ruling(book, line)
                return replace(beat, kind="ruling", verbatim=words)
            case lines.AddLine():
                is_news = self.has_begun or bool(line.reason)
                mentions += referee_lines.arrival(book, state, line) if is_news else ()
            case lines.SetLine():
                is_news = bool(line.reason) or not is_setup
                mentions += referee_lines.update(book, state, beat, line) if is_news else ()
            case lines.RemoveLine():
                mentions += referee_lines.departure(step, line)
            case lines.RollLine():
                mentions += referee_lines.loose_roll(step, line, self._is_brief)
            case _:
                assert_never(line)
        mentions += outcomes.of_step(book, state, step, self._is_brief)[1]
        is_said = any(each.key == named_fate(line.reason) for each in mentions)
        remarks = (line.reason,) if line.reason and not is_said else ()
        return replace(beat, outcomes=tuple(together(mentions)), remarks=remarks)

    def _recurrence(self, line: lines.ActionLine, round: int | None) -> Recurrence:
        deed = line.action, line.targets
        goes_on = line.who is not None and (line.who, round) == self._last_actor
        is_again = self._last_deeds.get(line.who) == deed
        self._last_actor, self._last_deeds[line.who] = (line.who, round), deed
        return {"continuing": goes_on, "again": is_again}
