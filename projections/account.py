"""One step as it is read at the table: who, what, the die, the number needed and the result."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from combat_es.model.data import Value, spelled
from combat_es.model.events import Chosen, Resolved, Rolled
from combat_es.model.lines import ActionLine, AddLine, FightLine, SetLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.sheet import public_name, public_value
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from projections import phrasing, working
from projections.text import Line, Span, dim, indented, strong

DECLINED = ("none", "no")
_RESTATED = re.compile(r".* (\S+ -?\d+): \1 = (.*)")
"""A sentence that ends in the very total which its sum begins with."""


class Beat(Struct, frozen=True):
    """One outcome with what it rests on. Dice that have led to none yet have no `sentence`."""

    sentence: str
    evidence: tuple[str, ...]


class Change(Struct, frozen=True):
    who: str
    field: str
    old: Value | None
    new: Value | None

    def __str__(self) -> str:
        if isinstance(self.new, bool) and self.old is not None:
            if self.field.startswith("can-"):
                return f"{'can' if self.new else 'cannot'} {self.field.removeprefix('can-')}"
            return self.field if self.new else f"no longer {self.field}"
        was = "" if self.old is None else f"{spelled(self.old)} -> "
        return f"{self.field} {was}{spelled(self.new)}"


class Account(Struct, frozen=True):
    number: int
    heading: str
    remarks: tuple[str, ...]
    beats: tuple[Beat, ...]
    changes: tuple[Change, ...]
    spare: str
    waiting: str


def account(book: Rulebook, state: State, step: Step) -> Account:
    """`state` is the one just after the step."""
    line = step.line
    return Account(
        step.number,
        phrasing.heading(book, state, step),
        tuple(filter(None, (line.reason, "secret" if line.secret and step.text else ""))),
        tuple(_beats(book, state, step)),
        tuple(_notable_changes(book, state, step)),
        spare(state, step),
        working.asked(book, state, step.question) if step.question else "",
    )


def changes(book: Rulebook, state: State, step: Step) -> Iterator[tuple[str, Change]]:
    """Each fighter's fields that the step left different, with the name that each is stored as."""
    effects = [effect for effect in step.effects if is_fighter(effect.who)]
    first = {(effect.who, effect.field): effect.old for effect in reversed(effects)}
    for (who, field), new in {(e.who, e.field): e.new for e in effects}.items():
        name = public_name(book, state, field)
        if name and (old := first[who, field]) != new:
            shown = (public_value(book, state, field, value) for value in (old, new))
            yield field, Change(state.name(who), name, *shown)


def passes_from_view(step: Step, new: Value | None) -> bool:
    """In the players' view of a secret step, a field that becomes None is hidden, not empty."""
    return step.line.secret and not step.text and new is None


def by_fighter(changes: Iterable[Change]) -> list[str]:
    """`Orc: wounds 12 -> 0, out`, for each fighter."""
    grouped: dict[str, list[str]] = {}
    for change in changes:
        grouped.setdefault(change.who, []).append(str(change))
    return [f"{who}: {', '.join(each)}" for who, each in grouped.items()]


def spare(state: State, step: Step) -> str:
    queues: dict[str, list[str]] = {}
    for answer in step.spare:
        owner = f"{state.name(answer.who)}." if answer.who else ""
        value = str(state.get(answer.value, "name") or answer.value)
        queues.setdefault(f"{owner}{answer.key}", []).append(value)
    return " ".join(f"{key}={','.join(values)}" for key, values in queues.items())


def _notable_changes(book: Rulebook, state: State, step: Step) -> Iterator[Change]:
    line = step.line
    if isinstance(line, AddLine | FightLine):
        return
    named = {edit.field for edit in line.edits} - {"name"} if isinstance(line, SetLine) else set()
    for field, change in changes(book, state, step):
        entry = book.field(field)
        on_board = entry and entry.board in ("column", "condition") and not entry.per_fighter
        if passes_from_view(step, change.new):
            continue
        if field in named or on_board or (field == "out" and isinstance(line, ActionLine)):
            yield change


def _beats(book: Rulebook, state: State, step: Step) -> Iterator[Beat]:
    sums = [total for resolved in step.resolutions for total in resolved.sums]
    in_sums = {term.die for total in sums for term in total.terms}
    pending: list[Rolled | Chosen | Resolved] = []
    for event in step.happenings:
        pending.append(event)
        if isinstance(event, Resolved) and event.outcome:
            evidence = tuple(_evidence(state, pending, event.who, in_sums))
            yield Beat(phrasing.outcome(book, state, event), evidence)
            pending = []
    if evidence := tuple(_evidence(state, pending, None, in_sums)):
        yield Beat("", evidence)


def _evidence(
    state: State,
    events: Sequence[Rolled | Chosen | Resolved],
    subject: str | None,
    in_sums: set[str | None],
) -> Iterator[str]:
    resolutions = [event for event in events if isinstance(event, Resolved)]
    checks = [check for resolved in resolutions for check in resolved.checks]
    rolls = {(event.who, event.key): event for event in events if isinstance(event, Rolled)}
    rollers = {who for who, _ in rolls} | {check.who for check in checks}

    def named(who: str | None) -> str:
        return "" if rollers == {subject} or who is None else f"{state.name(who)} "

    tested = {(check.who, check.key) for check in checks}
    for event in events:
        if isinstance(event, Chosen) and event.source == "typed" and event.choice in DECLINED:
            yield f"{state.name(event.who)} chose {event.key}={event.choice}"
        elif isinstance(event, Rolled) and (event.who, event.key) not in tested:
            if event.key not in in_sums or len(event.faces) > 1 or event.source == "rolled":
                handful = working.dice(len(event.faces), event.sides)
                rolled = f"{working.roll_verb(event)} {working.faces(event.faces)}"
                yield f"{named(event.who)}{rolled} for {event.key} ({handful})"
        elif isinstance(event, Resolved):
            for check in event.checks:
                verb = working.roll_verb(rolls.get((check.who, check.key)))
                yield named(check.who) + working.checked(check, verb)
            yield from (working.added_up(total) for total in event.sums if total.terms)


def title(told: Account) -> Line:
    remarks = f"  ({'; '.join(told.remarks)})" if told.remarks else ""
    return [dim(f"Step {told.number}  "), strong(told.heading), dim(remarks)]


def beat_lines(beat: Beat) -> list[Line]:
    evidence: list[Line] = [dim(fact) for fact in beat.evidence]
    if not beat.sentence:
        return indented(evidence, 4)
    if beat.evidence[:1] and (
        restated := _RESTATED.fullmatch(f"{beat.sentence}: {beat.evidence[0]}")
    ):
        return [["  ", beat.sentence, dim(f" = {restated[2]}")], *indented(evidence[1:], 4)]
    if len(evidence) == 1 and len(beat.sentence) + len(beat.evidence[0]) < 74:
        return [["  ", beat.sentence, ": ", evidence[0]]]
    return [["  ", beat.sentence], *indented(evidence, 4)]


def closing(told: Account) -> list[Line]:
    """What changed, what was not needed, and what is awaited."""
    lines: list[Line] = [Span(text, "warn") for text in by_fighter(told.changes)]
    if told.spare:
        lines.append(dim(f"{'In hand' if told.waiting else 'Not needed'}: {told.spare}"))
    if told.waiting:
        lines.append(Span(f"Waiting: {told.waiting}", "warn"))
    return indented(lines)


def lines(told: Account) -> list[Line]:
    return [
        title(told),
        *(line for beat in told.beats for line in beat_lines(beat)),
        *closing(told),
    ]


def gist(told: Account) -> str:
    """The outcomes on one line."""
    sentences = [beat.sentence for beat in told.beats if beat.sentence]
    parts = sentences or [f"{change.who} {change}" for change in told.changes]
    return "; ".join((*parts, *(["waiting"] if told.waiting else [])))
