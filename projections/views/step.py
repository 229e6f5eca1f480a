"""One step as data. The terminal, JSON, `why`, the story and the pages all read this."""

from collections.abc import Iterator

from msgspec import Struct

from combat_es.model.arithmetic import Check
from combat_es.model.events import Chosen, Resolved
from combat_es.model.lines import ActionLine, AddLine, FightLine, SetLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.secrecy.seen import Seen
from projections.views.changes import Change, changes, is_concealment
from projections.views.names import Names
from projections.views.rolls import Roll, with_rolls
from projections.views.rounds import with_rounds

CROWD = 200
"""So many effects in one resolution come only from the pairs of a great many fighters."""


class Resolution(Struct, frozen=True):
    """One rule applied, with the dice and choices that came just before it.

    `resolved` is None for answers that no rule has used yet, as in a waiting step.
    """

    answers: tuple[Roll | Chosen, ...]
    resolved: Resolved | None

    @property
    def unrolled(self) -> list[Check]:
        """Its tests for which no die is shown."""
        rolled = [each.check for each in self.answers if isinstance(each, Roll)]
        checks = self.resolved.checks if self.resolved else ()
        return [check for check in checks if not any(check is each for each in rolled)]


class Excess(Struct, frozen=True):
    """A field that a `set` raised above its `full` value, which is likely a slip."""

    who: str
    field: str
    value: int
    full: int
    full_field: str


class StepView(Struct, frozen=True):
    """A step, with all that is needed to show it.

    Attributes:
        step: Its number, line, spare answers and question.
        round: The round that it was played in, where the view is one of a whole timeline.
        names: Who everyone was just after it.
    """

    step: Step
    round: int | None
    book: Rulebook
    names: Names
    resolutions: tuple[Resolution, ...]
    excesses: tuple[Excess, ...]

    @property
    def number(self) -> int:
        return self.step.number

    @property
    def changes(self) -> list[Change]:
        """Every field that it left different."""
        return list(changes(self.book, self.names, self.step))

    @property
    def notable_changes(self) -> list[Change]:
        """The changes that the board shows, or that the line named."""
        line = self.step.line
        if isinstance(line, AddLine | FightLine):
            return []
        named = {e.field for e in line.edits} - {"name"} if isinstance(line, SetLine) else set()
        named |= {"out"} if isinstance(line, ActionLine) else set()
        return [
            change
            for change in self.changes
            if (change.stored in named or self._is_on_board(change.stored))
            and not is_concealment(self.step, change)
        ]

    def _is_on_board(self, field: str) -> bool:
        entry = self.book.field(field)
        if entry is None:
            return isinstance(self.step.line, ActionLine)
        return bool(entry.board in ("column", "condition") and not entry.per_fighter)

    def changes_by(self, resolved: Resolved) -> list[Change]:
        """What one of its resolutions changed, less first defaults and the count of actions."""
        effects = resolved.effects
        if len(effects) > CROWD:
            # In a crowd, a newcomer's first distance from everyone would bury all else.
            effects = tuple(e for e in effects if e.old is not None or ".#" not in e.field)
        telling = [
            effect
            for effect in effects
            if not (entry := self.book.field(effect.field))
            or not (entry.board == "due" or (effect.old is None and effect.new == entry.default))
        ]
        found = changes(self.book, self.names, self.step, telling)
        return [change for change in found if not is_concealment(self.step, change)]


def step_view(book: Rulebook, state: State, step: Step) -> StepView:
    """The view of one step, given the state just after it."""
    return _view(book, state, step, None, Names.of(state))


def step_views(fight: Seen) -> Iterator[tuple[StepView, State]]:
    """Each step of a timeline, with the state just after it. The one state is reused."""
    names = Names()
    for round, step, state in with_rounds(fight):
        names = names.after(step, state)
        yield _view(fight.book, state, step, round, names), state


def latest_steps(fight: Seen, count: int) -> list[StepView]:
    """The last few steps, at a cost that does not grow with the fight."""
    state, views = fight.state.copy() if count > 1 else fight.state, []
    for step in reversed(fight.steps[-count:]):
        views.append(step_view(fight.book, state, step))
        if count > 1:
            state.revert(step)
    return views[::-1]


def _view(book: Rulebook, state: State, step: Step, round: int | None, names: Names) -> StepView:
    resolutions: list[Resolution] = []
    answers: list[Roll | Chosen] = []
    for event in with_rolls(step.happenings):
        if not isinstance(event, Resolved):
            answers.append(event)
        elif not event.warning:
            resolutions.append(Resolution(tuple(answers), event))
            answers = []
    resolutions += [Resolution(tuple(answers), None)] if answers else []
    return StepView(
        step, round, book, names, tuple(resolutions), tuple(_excesses(book, state, step))
    )


def _excesses(book: Rulebook, state: State, step: Step) -> Iterator[Excess]:
    if not isinstance(line := step.line, SetLine):
        return
    for who in line.fighters:
        for edit in line.edits:
            entry, value = book.field(edit.field), state.get(who, edit.field)
            # A field that starts as another tally, as `fate-threshold` does, has no full value.
            source = book.field(entry.starts_as) if entry else None
            if not (entry and source and source.role == "profile"):
                continue
            full = state.get(who, entry.starts_as)
            if type(value) is int and type(full) is int and value > full:
                yield Excess(who, edit.field, value, full, entry.starts_as)
