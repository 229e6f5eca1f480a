"""The one fold: stored events in, a timeline and an audit out."""

from datetime import datetime
from typing import Literal, assert_never

from combat_es.model import events
from combat_es.model.data import Data
from combat_es.model.events import Amended, Declared, Entry, Event, Happening
from combat_es.model.rulebook import Rulebook
from combat_es.model.step import Step
from combat_es.model.timeline import Timeline, Work

Deed = Literal["recorded", "answered", "reopened", "amended", "undone", "rewound", "redone"]

_HAPPENINGS = (events.Resolved, events.Rolled, events.Chosen)
_ENDINGS = (events.Settled, events.Suspended)
_BetweenSteps = (
    events.RulebookAdopted
    | events.Reopened
    | events.Interposed
    | Amended
    | events.Undone
    | events.Rewound
    | events.Redone
)


class AuditItem(Data, frozen=True):
    """One thing done to a fight: the steps that it put on the timeline, and those it took off.

    `work` is what an undo, a redo or an amendment was about: step numbers, or amendments.
    """

    deed: Deed
    at: datetime
    by: str
    added: tuple[Step, ...] = ()
    removed: tuple[Step, ...] = ()
    work: tuple[int | Amended, ...] = ()


class Fold:
    """Builds a timeline from events. A step joins it with its last event, so a cut stream folds.

    An event that cannot come next raises `ValueError` or `LookupError`.
    """

    def __init__(self) -> None:
        self.book: Rulebook | None = None
        self.timeline = Timeline()
        self.audit: list[AuditItem] = []
        self.next_number = 0
        self._origins: dict[int, Entry[Event]] = {}
        self._declared: Declared | None = None
        self._happenings: list[Happening] = []
        self._staged: dict[int, Step] = {}

    @property
    def is_whole(self) -> bool:
        """Whether the fight has begun, and no step or amendment is only half there."""
        unfinished = self._declared or self._happenings or self._staged
        return bool(self.book and self.timeline.steps and not unfinished)

    def apply(self, entry: Entry[Event]) -> None:
        event = entry.event
        # Nearly every event is one of the first three sorts, and `match` takes twice as long.
        if isinstance(event, _HAPPENINGS):
            self._happenings.append(event)
        elif isinstance(event, Declared):
            self._open(entry, event)
        elif isinstance(event, _ENDINGS):
            self._close(entry, event)
        else:
            self._between_steps(entry, event)

    def _between_steps(self, entry: Entry[Event], event: _BetweenSteps) -> None:
        if self._declared or self._happenings:
            raise ValueError("a step is unfinished")
        match event:
            case events.RulebookAdopted():
                self.book = event.book
            case events.Reopened():
                self._resume(entry, "reopened", self._staged.pop(event.step))
            case events.Interposed():
                self._waiting(event.waiting)
                keep = len(self.timeline.steps) - 1
                self._revise(entry, event.step, keep, (event.step, event.waiting))
            case Amended():
                self._revise(entry, event, event.keep, event.order)
            case events.Undone() | events.Rewound() | events.Redone():
                self.audit.append(self._travel(entry, event))
            case _:
                assert_never(event)

    def _open(self, entry: Entry[Event], event: Declared) -> None:
        if self._declared or self._happenings:
            raise ValueError("a step is unfinished")
        self._declared = event
        self._origins.setdefault(event.step, entry)
        if event.step >= self.next_number:
            self.next_number = event.step + 1

    def _close(self, entry: Entry[Event], event: events.Settled | events.Suspended) -> None:
        declared, happenings = self._declared, tuple(self._happenings)
        self._declared, self._happenings = None, []
        begun = declared or self._waiting(event.step)
        if declared and declared.step != event.step:
            raise ValueError("another step was declared")
        origin = self._origins[event.step]
        step = Step(
            event.step,
            begun.line,
            begun.text,
            begun.rules_version,
            happenings if declared else self.timeline.steps[-1].happenings + happenings,
            event.spare,
            event.question if isinstance(event, events.Suspended) else None,
            origin.at,
            origin.by,
        )
        if declared is None:
            self._resume(entry, "answered", step)
        elif declared.staged:
            self._staged[step.number] = step
        else:
            self.timeline.add(step)
            self.audit.append(AuditItem("recorded", entry.at, entry.by, (step,)))

    def _waiting(self, number: int) -> Step:
        last = self.timeline.steps[-1]
        if last.number != number or not last.question:
            raise ValueError("that step is not waiting")
        return last

    def _resume(self, entry: Entry[Event], deed: Deed, step: Step) -> None:
        waiting = self._waiting(step.number)
        self.timeline.resume(step)
        self.audit.append(AuditItem(deed, entry.at, entry.by, (step,), (waiting,)))

    def _revise(
        self, entry: Entry[Event], made: int | Amended, keep: int, order: tuple[int, ...]
    ) -> None:
        displaced = tuple(self.timeline.steps[keep:])
        latest = {step.number: step for step in displaced} | self._staged
        self._staged = {}
        steps = tuple(latest[number] for number in order)
        self.timeline.revise(made, keep, steps)
        deed: Deed = "amended" if isinstance(made, Amended) else "recorded"
        self.audit.append(AuditItem(deed, entry.at, entry.by, steps, displaced, (made,)))

    def _travel(
        self, entry: Entry[Event], event: events.Undone | events.Rewound | events.Redone
    ) -> AuditItem:
        timeline = self.timeline
        if isinstance(event, events.Undone):
            work = timeline.undo()
            taken = timeline.retreats[-1].steps
            return AuditItem("undone", entry.at, entry.by, work.displaced, taken, (work.made,))
        if isinstance(event, events.Rewound):
            retreat = timeline.rewind(event.step)
            return AuditItem("rewound", entry.at, entry.by, (), retreat.steps, (event.step,))
        retreat = timeline.retreats[-1]
        displaced = tuple(timeline.steps[retreat.steps_kept :])
        restored = _not_among(retreat.work, timeline.work[retreat.work_kept :])
        timeline.redo()
        return AuditItem("redone", entry.at, entry.by, retreat.steps, displaced, restored)


def _not_among(work: tuple[Work, ...], standing: list[Work]) -> tuple[int | Amended, ...]:
    still = [item.made for item in standing]
    return tuple(item.made for item in work if item.made not in still)
