"""A replay with changes: what was asked for, and what came of it."""

import os
from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from combat_es.model.chronicle import Chronicle, StepName
from combat_es.model.events import Question
from combat_es.model.lines import (
    ActionLine,
    AddLine,
    Answer,
    FightLine,
    RemoveLine,
    RollLine,
    SetLine,
)
from combat_es.model.rulebook import RULING
from combat_es.model.state import OPTIONS
from combat_es.model.step import Step
from combat_es.model.subjects import subjects_of


class Changes(Struct, frozen=True):
    """The changes of a what-if or an amendment.

    `values` are `option=value` or `STEP:key=value`. A line in `insert` goes before its step.
    """

    values: Sequence[str] = ()
    drop: Sequence[StepName] = ()
    replace: Sequence[tuple[StepName, str]] = ()
    insert: Sequence[tuple[StepName, str]] = ()
    drop_illegal: bool = False
    supplied: Sequence[tuple[int, str]] = ()
    """Replies, as for `answer`, to the questions that stopped the replay at a step."""
    seed: str = field(default_factory=lambda: os.urandom(16).hex())
    """Makes a die that the program is asked to roll fall the same in each preview."""

    @classmethod
    def of(cls, changes: "Changes | Sequence[str]") -> "Changes":
        """The changes, given as they are, as a list of values or as one value."""
        if isinstance(changes, Changes):
            return changes
        return cls([changes] if isinstance(changes, str) else changes)

    def __bool__(self) -> bool:
        return bool(self.values or self.drop or self.replace or self.insert)

    def supplying(self, step: int, reply: str) -> "Changes":
        return replace(self, supplied=(*self.supplied, (step, reply)))

    @property
    def spelled(self) -> tuple[str, ...]:
        return (
            *self.values,
            *(f"drop {step}" for step in self.drop),
            *(f"replace {step} with {line}" for step, line in self.replace),
            *(f"insert {line} before {step}" for step, line in self.insert),
        )


class Stop(Struct, frozen=True):
    """Why a step cannot be replayed. `partial` is as far as it got, if it only lacks an answer."""

    step: int
    reason: str
    partial: Step | None = None

    @property
    def question(self) -> Question | None:
        return self.partial.question if self.partial else None


class Drift(Struct, frozen=True):
    """A stored step that today's rules decide otherwise, or refuse for `reason`."""

    stored: Step
    today: Step | None
    reason: str = ""


class Overwritten(Struct, frozen=True):
    """A later `set` gives a field a fixed value, so a change before it no longer shows there."""

    step: int
    who: str
    field: str


class FollowUp(Struct, frozen=True):
    """A referee's line about a fighter, just after a step that now goes otherwise for him."""

    step: int
    after: int
    who: str


class Revision(Struct, frozen=True):
    """A what-if: two timelines that share their first `keep` steps.

    If the replay `stopped`, `after` ends just before that step.
    """

    changes: Changes
    before: Chronicle
    after: Chronicle
    keep: int
    first_difference: int | None
    stopped: Stop | None
    illegal: tuple[Stop, ...]
    """The steps left out by `drop_illegal`."""
    passes: tuple[int, ...]
    """The new steps in which someone who is now due does nothing."""
    overwritten: tuple[Overwritten, ...]
    unused: tuple[tuple[int, Answer], ...]
    """Values that a change gave, by step, but that nothing asked for."""
    drift: tuple[Drift, ...]
    follow_ups: tuple[FollowUp, ...] = ()

    @property
    def alters_record(self) -> bool:
        return list(self.before.steps[self.keep :]) != list(self.after.steps[self.keep :])


def first_difference(old: Sequence[Step], new: Sequence[Step], stop: Stop | None) -> int | None:
    """The first step that was dropped, is new, cannot be played or comes out otherwise."""
    recorded, replayed = ({step.number for step in steps} for steps in (old, new))
    for position, (before, after) in enumerate(zip(old, new, strict=False)):
        if before.number != after.number:
            goes_on = not stop or any(step.number in replayed for step in old[position:])
            was_dropped = before.number not in replayed and goes_on
            return before.number if was_dropped or after.number in recorded else after.number
        if not come_out_alike(before, after):
            return before.number
    if len(new) > len(old):
        return new[len(old)].number
    if stop and (stop.step not in recorded or len(old) == len(new)):
        return stop.step
    return old[len(new)].number if len(old) > len(new) else None


def follow_ups(old: Sequence[Step], new: Sequence[Step]) -> Iterator[FollowUp]:
    """The unchanged referee's lines that may have applied a result which no longer happens."""
    replayed = {step.number: step for step in new}
    cause: tuple[int, set[str | None]] | None = None
    for step in old:
        line, twin = step.line, replayed.get(step.number)
        if isinstance(line, ActionLine) and line.who:
            involved = {line.who, *line.targets, *(each.whom for each in step.resolutions)}
            cause = None if twin and come_out_alike(step, twin) else (step.number, involved)
        elif (
            cause
            and twin
            and twin.line == line
            and isinstance(line, SetLine | ActionLine | RemoveLine)
        ):
            subjects = subjects_of(line)
            yield from (FollowUp(step.number, cause[0], w) for w in subjects if w in cause[1])


def come_out_alike(one: Step, other: Step) -> bool:
    """Whether two decisions count as the same. Targets and dice are not part of it."""
    if one == other:
        return True
    unshared: set[tuple[str, str]] = set()
    is_arrival = one.line == other.line and isinstance(one.line, AddLine | FightLine)
    if is_arrival or one.rules_version != other.rules_version:
        # A field that a system has gained since only gets its first value.
        ours, theirs = (
            {(e.who, e.field) for e in step.net_effects if e.old is None} for step in (one, other)
        )
        unshared = ours ^ theirs
    return _upshot(one, unshared) == _upshot(other, unshared)


def _upshot(step: Step, but_for: set[tuple[str, str]]) -> object:
    outcomes = [(r.rule, r.outcome, r.who, r.whom) for r in step.resolutions if r.outcome]
    # A free roll has no outcome but its total, and a freeform line none but what it says.
    said: object = step.used if isinstance(step.line, RollLine) else None
    only_warns = all(getattr(event, "warning", "") for event in step.happenings)
    if isinstance(step.line, ActionLine) and only_warns:
        said = step.line
    played = (e for e in step.net_effects if e.who != OPTIONS and not e.field.startswith(RULING))
    net = {e for e in played if (e.who, e.field) not in but_for}
    # Nor does it matter that an older fighter gets a flag's default only now.
    net = {e for e in net if not (e.old is None and e.new is False)}
    return outcomes, said, net, step.question and (step.question.who, step.question.key)
