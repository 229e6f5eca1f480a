"""A what-if: where the two timelines part, and how each ends."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from combat_es.model.chronicle import Chronicle
from combat_es.model.kept import StaleFight
from combat_es.model.state import State
from projections.secrecy.seen import Seen, SeenRevision
from projections.views.board import Board, winner
from projections.views.changes import Change, changes, differences
from projections.views.step import StepView, step_view, step_views


class StepPair(Struct, frozen=True):
    """One step as recorded and as replayed. Either is None where that timeline lacks it."""

    number: int
    recorded: StepView | None
    replayed: StepView | None


class Endings(Struct, frozen=True):
    """How the fighters end, or stand where the replay stops. The tuples of text hold names."""

    changes: tuple[Change, ...]
    only_recorded: tuple[str, ...]
    only_replayed: tuple[str, ...]
    alike: tuple[str, ...]


class Comparison(Struct, frozen=True):
    """A what-if, as its viewer may see it.

    Attributes:
        revision: The changes, both timelines, where the replay stopped, and what to beware of.
        stale: The later fights that kept a fighter whom it changes. Only an amendment looks.
    """

    revision: SeenRevision
    stale: tuple[StaleFight, ...] = ()

    @property
    def recorded_winner(self) -> str | None:
        return winner(self.revision.before.state)

    @property
    def replayed_winner(self) -> str | None:
        return winner(self.revision.after.state)

    @property
    def can_be_played_out(self) -> bool:
        """Whether it stops or ends undecided, in a system that has rules to play on by."""
        revision = self.revision
        has_rules = any(
            entry.keys and entry.usage.split()[0].isupper()
            for entry in revision.after.book.actions.values()
        )
        return has_rules and bool(revision.stopped or not self.replayed_winner)

    @property
    def state_at_stop(self) -> State:
        """The replayed state, with as much of the stopped step as could be played."""
        state, stop = self.revision.after.state.copy(), self.revision.stopped
        if stop and stop.partial:
            state.apply(stop.partial)
        return state

    @property
    def steps(self) -> list[StepPair]:
        """The steps from the first difference on, as far as any stop."""
        revision, stop = self.revision, self.revision.stopped
        old, new = (_views(fight, revision.keep) for fight in (revision.before, revision.after))
        if stop and stop.partial:
            new[stop.step] = step_view(revision.after.book, self.state_at_stop, stop.partial)
        order, first = _merged(list(old), list(new)), revision.first_difference
        order = order[order.index(first) :] if first in order else []
        if stop and stop.step in order:
            order = order[: order.index(stop.step) + 1]
        return [StepPair(number, old.get(number), new.get(number)) for number in order]

    @property
    def endings(self) -> Endings:
        before, after = self._recorded_as_far(), self.revision.after
        changed = tuple(differences(before, after, board_only=True))
        was, now, differing = before.state.names, after.state.names, {c.who for c in changed}
        return Endings(
            changed,
            tuple(name for who, name in was.items() if who not in now),
            tuple(name for who, name in now.items() if who not in was),
            tuple(name for who, name in now.items() if who in was and name not in differing),
        )

    @property
    def can_be_stored(self) -> bool:
        """Whether an amendment would change this fight, or with no changes, a stale later one."""
        revision = self.revision
        return (
            revision.alters_record and not revision.stopped
            if revision.changes
            else bool(self.stale)
        )

    @property
    def matters(self) -> bool:
        """Whether the replay stops, or a field that counts changes otherwise."""
        revision = self.revision
        if revision.first_difference is None:
            return False
        was, now = (
            set(_lasting_changes(f, revision.keep)) for f in (revision.before, revision.after)
        )
        return bool(revision.stopped) or was != now

    def _recorded_as_far(self) -> Seen:
        """The record, as far as the replay got."""
        before, stop = self.revision.before, self.revision.stopped
        if stop is None:
            return before
        played = {step.number for step in self.revision.after.steps}
        numbers = [step.number for step in before.steps]
        reached = [place for place, number in enumerate(numbers) if number in played]
        last = numbers.index(stop.step) - 1 if stop.step in numbers else max(reached, default=0)
        return before.until(numbers[max(last, 0)])


class Sweep(Struct, frozen=True):
    """A what-if for every other reading of the options, beside the replay with no change."""

    unchanged: Comparison
    tried: tuple[Comparison, ...]


class Amendment(Struct, frozen=True):
    """A what-if that has been made the record, and the later fights that it was `carried` into."""

    comparison: Comparison
    carried: tuple[StaleFight, ...]
    board: Board


def _views(fight: Seen, keep: int) -> dict[int, StepView]:
    return {view.number: view for place, (view, _) in enumerate(step_views(fight)) if place >= keep}


def _merged(old: Sequence[int], new: Sequence[int]) -> list[int]:
    """Both orders as one. A change never reorders the steps that the two share."""
    shared, merged, rest = set(old) & set(new), [], list(reversed(new))
    for number in old:
        while rest and rest[-1] not in shared:
            merged.append(rest.pop())
        if number in shared:
            rest.pop()
        merged.append(number)
    return [*merged, *reversed(rest)]


def _lasting_changes(fight: Chronicle, keep: int) -> Iterator[tuple[int, Change]]:
    for step in fight.steps[keep:]:
        for change in changes(fight.book, fight.state, step):
            entry = fight.book.field(change.stored)
            if not entry or entry.board or entry.role != "passing":
                yield step.number, change
