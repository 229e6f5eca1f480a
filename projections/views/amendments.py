"""What each amendment changed, old beside new, worked out from the audit."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from combat_es.model import lines
from combat_es.model.data import Value, spelled
from combat_es.model.events import Amended, Chosen, Rolled
from combat_es.model.fold import AuditItem
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.secrecy.seen import Seen

_GIST = ("who", "others", "action", "targets", "one_offs", "rule", "rulings")

_Values = dict[tuple[str | None, str], Value | None]
"""Values by the id of the fighter whom they belong to, if any, and their name."""


class Swap(Struct, frozen=True):
    """A field, option, die or choice that was given another value. `who` is a name, or empty."""

    who: str
    name: str
    old: Value | None
    new: Value | None


class AlteredStep(Struct, frozen=True):
    """A step that an amendment put in, dropped, gave another line or gave other values.

    Attributes:
        old_line: Its line before, or None if it was put in.
        new_line: Its line afterwards, or None if it was dropped.
        swaps: The values that differ, if it is still the same line in all else.
        place: The step that marks it in the fight as it stands. That is itself, or for a dropped
            step the one before it. It is None if the change no longer shows.
    """

    number: int
    old_line: str | None
    new_line: str | None
    swaps: tuple[Swap, ...]
    place: int | None


class Alteration(Struct, frozen=True):
    """One amendment. `knock_ons` are the standing steps that it only made come out otherwise."""

    item: AuditItem
    steps: tuple[AlteredStep, ...]
    knock_ons: tuple[int, ...]


def alterations(fight: Seen) -> Iterator[Alteration]:
    """Every amendment in the audit, oldest first, even those that were undone."""
    standing, undone = {step.number for step in fight.steps}, _undone(fight.audit)
    timeline: list[Step] = []
    for item in fight.audit:
        del timeline[len(timeline) - len(item.removed) :]
        if item.deed == "amended":
            yield _alteration(item, timeline, set() if id(item.work[0]) in undone else standing)
        timeline += item.added


def _undone(audit: Sequence[AuditItem]) -> set[int]:
    """The identities of the amendments that stay undone, as two amendments may be equal."""
    latest = {id(each): item.deed for item in audit for each in item.work if type(each) is Amended}
    return {identity for identity, deed in latest.items() if deed == "undone"}


def _alteration(item: AuditItem, kept: Sequence[Step], standing: set[int]) -> Alteration:
    names = State((*kept, *item.removed, *item.added))
    old, new = ({step.number: step for step in steps} for steps in (item.removed, item.added))
    altered, knock_ons = [], []
    place = next((step.number for step in reversed(kept) if step.number in standing), None)
    for number, was in old.items():
        if (now := new.get(number)) is None:
            altered.append(AlteredStep(number, _typed(was), None, (), place))
            continue
        here = number if number in standing else None
        place = place if here is None else here
        if (swaps := tuple(_swaps(names, was, now))) or was.text != now.text:
            altered.append(AlteredStep(number, _typed(was), _typed(now), swaps, here))
        elif here is not None and _results(was) != _results(now):
            knock_ons.append(number)
    altered += (
        AlteredStep(number, None, _typed(step), (), number if number in standing else None)
        for number, step in new.items()
        if number not in old
    )
    return Alteration(item, tuple(altered), tuple(knock_ons))


def _typed(step: Step) -> str:
    """Its line. A pass that an amendment put in was never typed."""
    return step.text or getattr(step.line, "action", "")


def _results(step: Step) -> list[object]:
    return [(each.rule, each.outcome, each.details) for each in step.resolutions if each.outcome]


def _swaps(names: State, was: Step, now: Step) -> Iterator[Swap]:
    """The values that differ, or none if the line now does another thing altogether."""
    if _gist(was.line) != _gist(now.line):
        return
    old, new = _given(was.line), _given(now.line)
    old_answers, new_answers = _answers(names, was), _answers(names, now)
    # A die that only one of them asks for follows from some other change.
    for key in (key for key in old_answers if key in new_answers):
        old[key], new[key] = old_answers[key], new_answers[key]
    for who, name in old | new:
        if (before := old.get((who, name))) != (after := new.get((who, name))):
            yield Swap(names.name(who) if who else "", names.with_names(name), before, after)


def _gist(line: lines.Line) -> list[object]:
    """Who does what to whom, and whatever else of a line is not told value by value."""
    return [type(line), *(getattr(line, name, None) for name in _GIST)]


def _given(line: lines.Line) -> _Values:
    """The values that a line gives."""
    plain = {name: value for name, value in asdict(line).items() if isinstance(value, str | int)}
    plain |= getattr(line, "options", {}) | getattr(line, "arguments", {})
    values: _Values = {(None, name): value for name, value in plain.items() if value != ""}
    if isinstance(line, lines.AddLine | lines.FightLine):
        for recruit in line.recruits:
            fields = {"name": recruit.name} | recruit.fields
            values |= {(recruit.id, name): value for name, value in fields.items()}
    if isinstance(line, lines.SetLine):
        for edit in line.edits:
            is_relative = edit.operator != "="
            value = f"{edit.operator[0]}{spelled(edit.value)}" if is_relative else edit.value
            values |= {(who, edit.field): value for who in line.fighters}
    return values


def _answers(names: State, step: Step) -> _Values:
    """Its dice and choices. One that is asked for again is numbered, as `hit 2`."""
    values: _Values = {}
    asked = Counter[tuple[str | None, str]]()
    for event in step.happenings:
        if isinstance(event, Rolled | Chosen) and event.source != "only":
            name = f"{event.key} ({event.scope})" if event.scope else event.key
            asked[event.who, name] += 1
            name += f" {nth}" if (nth := asked[event.who, name]) > 1 else ""
            values[event.who, name] = (
                ",".join(map(str, event.faces))
                if isinstance(event, Rolled)
                else names.name(event.choice)
            )
    return values
