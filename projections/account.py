"""One step as it is read at the table: who, what, the die, the number needed and the result."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.data import Value, spelled
from combat_es.model.lines import ActionLine, AddLine, FightLine, SetLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.sheet import public_name, public_value
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from projections import phrasing, working
from projections.arrivals import profiles
from projections.beats import Beat, beats
from projections.text import Line, Span, dim, flag, indented, strong

ONE_LINE = 74
"""The most letters of an outcome and its evidence that go on one line."""
_RESTATED = re.compile(r".* (\S+ -?\d+): \1 = (.*)")
"""A sentence that ends in the very total which its sum begins with."""


class Change(Struct, frozen=True):
    who: str
    field: str
    old: Value | None
    new: Value | None

    def __str__(self) -> str:
        if isinstance(self.new, bool) and self.old is not None:
            return flag(self.field, self.new, has_changed=True)
        was = "" if self.old is None else f"{spelled(self.old)} -> "
        return f"{self.field} {was}{spelled(self.new)}"


class Account(Struct, frozen=True):
    number: int
    heading: str
    remarks: tuple[str, ...]
    profiles: tuple[str, ...]
    beats: tuple[Beat, ...]
    changes: tuple[Change, ...]
    cautions: tuple[str, ...]
    spare: str
    waiting: str


def account(book: Rulebook, state: State, step: Step) -> Account:
    """`state` is the one just after the step."""
    line = step.line
    return Account(
        step.number,
        phrasing.heading(book, state, step),
        tuple(filter(None, (line.reason, "secret" if line.secret and step.text else ""))),
        tuple(profiles(book, state, line)) if isinstance(line, AddLine) else (),
        tuple(beats(book, state, step)),
        tuple(_notable_changes(book, state, step)),
        (*step.warnings, *(_cautions(book, state, line) if isinstance(line, SetLine) else ())),
        spare(state, step),
        working.asked(book, state, step.question) if step.question else "",
    )


def changes(book: Rulebook, state: State, step: Step) -> Iterator[tuple[str, Change]]:
    """Each fighter's fields that the step left different, with the name that each is stored as."""
    for effect in step.net_effects:
        field = effect.field
        if is_fighter(effect.who) and (name := public_name(book, state, field)):
            shown = (public_value(book, state, field, value) for value in (effect.old, effect.new))
            yield field, Change(state.name(effect.who), name, *shown)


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
        value = state.name(answer.value)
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


def _cautions(book: Rulebook, state: State, line: SetLine) -> Iterator[str]:
    """A `set` may do anything, but more wounds than a fighter started with is likely a slip."""
    for edit in line.edits:
        entry, value = book.field(edit.field), state.get(line.who, edit.field)
        full = state.get(line.who, entry.starts_as) if entry else None
        if entry and type(value) is int and type(full) is int and value > full:
            yield f"{edit.field} {value} is more than the full {full} ({entry.starts_as})"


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
    together = "; ".join(beat.evidence)
    if together and ":" not in beat.sentence and len(beat.sentence) + len(together) < ONE_LINE:
        return [["  ", beat.sentence, ": ", dim(together)]]
    return [["  ", beat.sentence], *indented(evidence, 4)]


def opening(told: Account) -> list[Line]:
    return [title(told), *indented(told.profiles)]


def closing(told: Account) -> list[Line]:
    """What changed, what may be a slip, and what is awaited."""
    lines = indented(Span(text, "warn") for text in by_fighter(told.changes))
    lines += [strong(f"! {caution}") for caution in told.cautions]
    if told.spare and told.waiting:
        lines.append(dim(f"  Spare so far: {told.spare}"))
    elif told.spare:
        lines.append([strong(f"! Spare: {told.spare}"), " (given, but never asked for)"])
    if told.waiting:
        lines.append(Span(f"  Waiting: {told.waiting}", "warn"))
    return lines


def lines(told: Account) -> list[Line]:
    return [*opening(told), *since(None, told)]


def since(earlier: Account | None, told: Account) -> list[Line]:
    """The rest of a step, for someone who has read it as it stood `earlier`."""
    if earlier and told.waiting and told.changes == earlier.changes:
        told = replace(told, changes=())
    return [*new_beats(earlier.beats if earlier else (), told.beats), *closing(told)]


def new_beats(old: Sequence[Beat], new: Sequence[Beat]) -> list[Line]:
    """From where the two part."""
    same = 0
    while same < min(len(old), len(new)) and old[same] == new[same]:
        same += 1
    return [line for beat in new[same:] for line in beat_lines(beat)]


def gist(book: Rulebook, step: Step, told: Account) -> str:
    """The outcomes on one line. Of a long exchange, it is the harm done or else how it ended."""
    parts = [beat.sentence for beat in told.beats if beat.sentence]
    if not parts:
        parts = [text.replace(": ", " ", 1) for text in by_fighter(told.changes)]
        if len(parts) == 1 and told.changes[0].who in told.heading:
            parts = [", ".join(map(str, told.changes))]
    elif len(parts) > 1 and len("; ".join(parts)) > ONE_LINE:
        harm = by_fighter(c for c in told.changes if c.field in (book.health, "out"))
        # A line that is nobody's, such as `start`, has an outcome for each and no last word.
        ending = [f"... {parts[-1]}"] if getattr(step.line, "who", None) else []
        parts = [text.replace(": ", " ", 1) for text in harm] or ending
    return "; ".join((*parts, *(["waiting"] if told.waiting else [])))
