"""Carrying an amendment into the later fights that kept its fighters."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache
from itertools import takewhile
from uuid import UUID

from combat_es.api.keeping import condition_lines
from combat_es.api.recording import Recorder
from combat_es.api.stored_fight import StoredFight
from combat_es.engine.revise import revise
from combat_es.errors import Damaged, Refused
from combat_es.language import parser
from combat_es.language.words import split
from combat_es.model.chronicle import Chronicle
from combat_es.model.kept import KEPT, StaleField, StaleFight, lasting_fields
from combat_es.model.lines import ActionLine, FightLine, KeptFrom, Recruit
from combat_es.model.revision import Changes, Revision
from combat_es.model.state import IDENTITY, State
from combat_es.model.step import Step
from combat_es.spelling import candidates


def stale_after(fight: StoredFight, revision: Revision | None = None) -> list[StaleFight]:
    """The later fights that are stale, or that would be if `revision` were the record."""
    family = _Family(fight)
    found = (family.staleness(later, fight.id, revision) for later in family.after(fight.id))
    return list(filter(None, found))


def stale_itself(fight: StoredFight) -> StaleFight | None:
    """How the fight's own kept fighters are stale, if they are."""
    family = _Family(fight)
    origin = family.origin(fight.id)
    return family.staleness(fight.id, origin.fight) if origin else None


def carry(fight: StoredFight, drop_illegal: bool) -> list[StaleFight]:
    """Amend each stale later fight, and those after it, inside the caller's batch."""
    amended = []
    for stale in stale_after(fight):
        later = StoredFight(fight.log, stale.id)
        try:
            _mend(later, stale, drop_illegal)
        except Refused as refusal:
            values = " ".join(filter(None, (each.change for each in stale.fields))) or "a change"
            raise Refused(
                f'Nothing was amended: it cannot be carried into "{later.name}". {refusal.reason}',
                f'Amend without carrying. Then amend "{later.name}" with {values} and whatever '
                "else it needs.",
            ) from None
        amended += [stale, *carry(later, drop_illegal)]
    return amended


def _mend(later: StoredFight, stale: StaleFight, drop_illegal: bool) -> None:
    recorder, fight = Recorder(later, ask=False), later.chronicle
    lines = [each.line for each in stale.fields if each.line]
    changes = Changes(
        [each.change for each in stale.fields if each.change],
        drop=[each.step for each in stale.fields if each.step is not None],
        insert=[(step.number, line) for step in fight.steps[1:2] for line in lines],
        drop_illegal=drop_illegal,
    )
    if changes:
        revision = revise(later.system, fight, changes, later.next_number)
        if stop := revision.stopped:
            raise Refused(f"Its replay stops at step {stop.step}. {stop.reason}")
        recorder.amend(revision, f'carried from "{stale.earlier}"')
    # With no step yet to go before, a condition's line is simply the next.
    for line in () if changes.insert else lines:
        recorder.record(line)


class _Family:
    """The fights of a log that are under the same rules as one, each loaded when it is needed."""

    def __init__(self, fight: StoredFight) -> None:
        self._fight = fight
        self._ids = [each.id for each in fight.log.fights() if each.rules == fight.listing.rules]
        self._chronicle = cache(self._load)

    def _load(self, id: UUID) -> Chronicle | None:
        # One damaged fight must not keep another from being amended or verified.
        with suppress(Damaged):
            if id in self._ids:
                return (self._fight if id == self._fight.id else self._opened(id)).peek()
        return None

    def _opened(self, id: UUID) -> StoredFight:
        return StoredFight(self._fight.log, id)

    def after(self, id: UUID) -> list[UUID]:
        return self._ids[self._ids.index(id) + 1 :]

    def origin(self, id: UUID) -> KeptFrom | None:
        """Where a fight kept its fighters from, if it kept any."""
        opening = fight.steps[0] if (fight := self._chronicle(id)) else None
        if not (opening and isinstance(line := opening.line, FightLine) and line.recruits):
            return None
        return line.kept_from or self._inferred_origin(id, opening, line.recruits)

    def _inferred_origin(
        self, id: UUID, opening: Step, recruits: Sequence[Recruit]
    ) -> KeptFrom | None:
        """Format 1 did not store it, so it is the latest fight that fits `from=` and the names."""
        named = None
        with suppress(Refused):
            named = parser.opening(split(opening.text)).earlier
        for each in reversed(self._ids[: self._ids.index(id)]):
            if not (fight := self._chronicle(each)):
                continue
            names = {"now": fight.listing.name, "then": getattr(fight.steps[0].line, "name", "")}
            steps = [s for s in fight.steps if s.at and opening.at and s.at <= opening.at]
            present = set(State(steps).names.values())
            if (not named or candidates(named, names)) and present >= {r.name for r in recruits}:
                return KeptFrom(each, max(step.number for step in steps))
        return None

    def staleness(
        self, id: UUID, earlier_id: UUID, revision: Revision | None = None
    ) -> StaleFight | None:
        origin = self.origin(id)
        if origin is None or origin.fight != earlier_id:
            return None
        later, earlier = self._chronicle(id), self._chronicle(earlier_id)
        if not (later and earlier and isinstance(line := later.steps[0].line, FightLine)):
            return None
        timelines = [*_timelines_since(earlier, later.steps[0].at), earlier.steps]
        timelines += [revision.after.steps] if revision else []
        states = [State(_as_far_as(steps, origin.step)) for steps in timelines]
        fields = tuple(
            f for each in line.recruits for f in _stale_fields(earlier, states, later, each)
        )
        return StaleFight(id, later.listing.name, earlier.listing.name, fields) if fields else None


def _timelines_since(fight: Chronicle, moment: datetime | None) -> Iterator[list[Step]]:
    """The timeline just before each undo, amendment or the like that came at or after a moment."""
    steps = list(fight.steps)
    for item in takewhile(lambda item: not moment or item.at >= moment, reversed(fight.audit)):
        steps[len(steps) - len(item.added) :] = item.removed
        if item.removed or item.deed == "redone":
            yield list(steps)


def _as_far_as(steps: Sequence[Step], number: int) -> Sequence[Step]:
    """The steps up to the last that is no newer than step `number`, which may have been dropped."""
    return steps[: max(n for n, step in enumerate(steps) if step.number <= number) + 1]


def _stale_fields(
    earlier: Chronicle, states: Sequence[State], later: Chronicle, recruit: Recruit
) -> Iterator[StaleField]:
    """`states` are the earlier fight's versions, with the present one last.

    A value that no version ever had was put there by the referee, and is not stale.
    """
    named = (who for state in states for who, name in state.names.items() if name == recruit.name)
    who = next(named, None)
    if who is None or who not in states[-1].fields:
        return
    *former, now = (
        dict(lasting_fields(earlier.book, state, who)) for state in states if who in state.fields
    )
    for field in now | recruit.fields:
        kept = recruit.fields.get(field)
        was_true = any(fields.get(field) == kept for fields in former)
        if field not in IDENTITY and kept != now.get(field) and was_true:
            yield StaleField(recruit.name, field, kept, now.get(field))
    *had, has = (condition_lines(earlier, state, who, recruit.name) for state in states)
    given = _kept_conditions(later, recruit.id)
    for name in has | given:
        if name not in has and any(name in lines for lines in had):
            yield StaleField(recruit.name, name, True, False, step=given[name])
        elif name not in given and any(name not in lines for lines in had):
            yield StaleField(recruit.name, name, False, True, line=has[name])


def _kept_conditions(fight: Chronicle, who: str) -> dict[str, int]:
    """The conditions that `keep=` gave a fighter, each with its step."""
    return {
        str(line.arguments["name"]): step.number
        for step in fight.steps
        if isinstance(line := step.line, ActionLine)
        and (line.action, line.targets, line.reason) == ("condition", (who,), KEPT)
    }
