"""Which steps stand, and in what order, after every undo, redo, rewind and amendment."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from msgspec.structs import replace

from combat_es.model.data import Data
from combat_es.model.events import Amended
from combat_es.model.state import State
from combat_es.model.step import Step


class Work(Data, frozen=True):
    """What one `undo` takes back, by putting `displaced` after the first `keep` steps again."""

    made: int | Amended
    keep: int
    displaced: tuple[Step, ...] = ()


class Retreat(Data, frozen=True):
    """What an undo or a rewind took off the ends of the steps and of the work, for `redo`."""

    steps_kept: int
    steps: tuple[Step, ...]
    work_kept: int
    work: tuple[Work, ...]


class Timeline:
    """The standing steps, with the state that they add up to."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.state = State()
        self.work: list[Work] = []
        self.retreats: list[Retreat] = []

    def add(self, step: Step) -> None:
        self.revise(step.number, len(self.steps), (step,))

    def resume(self, step: Step) -> None:
        """Replace the waiting step. That makes it the latest work, whatever came meanwhile."""
        self._cut(len(self.steps) - 1, last=None)
        self.add(step)

    def revise(self, made: int | Amended, keep: int, steps: Sequence[Step]) -> None:
        """Put `steps` after the first `keep`, as one piece of work."""
        displaced = self._splice(keep, steps)
        # The `fight` line cannot be undone.
        if made != 0:
            self.work.append(Work(made, keep, displaced))
        self.retreats.clear()

    def undo(self) -> Work:
        work = self.work.pop()
        taken = self._splice(work.keep, work.displaced)
        self.retreats.append(Retreat(work.keep, taken, len(self.work), (work,)))
        return work

    def rewind(self, number: int) -> Retreat:
        length = [step.number for step in self.steps].index(number) + 1
        self.retreats.append(self._cut(length, last=number))
        return self.retreats[-1]

    def redo(self) -> Retreat:
        retreat = self.retreats.pop()
        self._splice(retreat.steps_kept, retreat.steps)
        self.work[retreat.work_kept :] = retreat.work
        return retreat

    def _splice(self, keep: int, steps: Sequence[Step]) -> tuple[Step, ...]:
        displaced = tuple(self.steps[keep:])
        for step in reversed(displaced):
            self.state.revert(step)
        for step in steps:
            self.state.apply(step)
        self.steps[keep:] = steps
        return displaced

    def _cut(self, length: int, last: int | None) -> Retreat:
        """Shorten the timeline, and the work with it, so that no undo brings a cut step back."""
        taken = self._splice(length, ())
        dropped = {step.number for step in taken}
        touched: list[Work] = []
        remaining: list[Work] = []
        reach = length
        while self.work:
            touched.append(work := self.work.pop())
            displaced = _up_to(work.displaced, dropped, last)
            # After a rewind nothing past `last` returns; a resumed step takes only itself away.
            if work.keep >= reach and (last is not None or not displaced):
                continue
            remaining.append(replace(work, displaced=displaced))
            if len(displaced) == len(work.displaced):
                break
            reach = work.keep + len(displaced)
        retreat = Retreat(length, taken, len(self.work), tuple(reversed(touched)))
        self.work.extend(reversed(remaining))
        return retreat


def _up_to(steps: Sequence[Step], dropped: Collection[int], last: int | None) -> tuple[Step, ...]:
    """The steps before the first that was dropped, and none after step `last`."""
    kept = tuple(takewhile(lambda step: step.number not in dropped, steps))
    numbers = [step.number for step in kept]
    return kept[: numbers.index(last) + 1] if last in numbers else kept
