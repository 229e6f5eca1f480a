"""The timeline rewritten for one viewer, a step at a time."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model import lines
from combat_es.model.chronicle import Chronicle
from combat_es.model.data import Value
from combat_es.model.events import Effect, Happening, Question, Resolved
from combat_es.model.fold import AuditItem
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import IDENTITY, OPTIONS, State, is_fighter
from combat_es.model.step import Step
from combat_es.model.subjects import named_in, subjects_of
from projections.secrecy.open_lines import open_line
from projections.secrecy.secrets import SEED, Hidden, Secrets
from projections.secrecy.seen import Seen
from projections.secrecy.unknowns import without_unknowns
from projections.secrecy.working import WorkingFilter, participants

STAND_IN = lines.NoteLine("Something happens unseen.", secret=True)
"""Takes the place of a secret step that changed the board."""

_PRESENCE = (*IDENTITY, "removed")


class _ReadStep(Struct, frozen=True):
    """One of the referee's steps, what the viewer got for it, and the secrets before it."""

    step: Step
    shown: Step | None
    former: dict[str, Hidden]
    newly_hidden: set[str]


class Censor:
    """Keeps one viewer's copy of a fight. Each call of `seen` reads only the steps that changed."""

    def __init__(self, book: Rulebook, own: frozenset[str]) -> None:
        self.book, self.secrets = book, Secrets(book, own)
        self.ever_hidden: set[str] = set()
        """The fighters, options and rulings that have had a secret, by id and by name."""
        self._truth, self._seen = State(), State()
        self._read: list[_ReadStep] = []
        self._shown: list[Step] = []
        self._secret_steps: set[int] = set()
        self._audit: tuple[int, AuditItem | None] = 0, None
        """The length of the audit at the last call, and its last item."""

    @property
    def has_secrets(self) -> bool:
        return bool(self.ever_hidden or self._secret_steps)

    def seen(self, fight: Chronicle) -> Seen:
        """The fight as the viewer may see it. The result holds only until the next call."""
        self._follow(fight)
        parts = fight.listing, fight.book, fight.digest, self._shown, self._seen
        return Seen(*parts, audit=(), incomplete=self.ever_hidden)

    def _follow(self, fight: Chronicle) -> None:
        """Go back to the last step that both timelines share, and read on from there."""
        steps = fight.steps
        shared = min(len(self._read), len(steps) - self._steps_replaced(fight))
        while shared and self._read[shared - 1].step is not steps[shared - 1]:
            shared -= 1
        self._audit = len(fight.audit), fight.audit[-1] if fight.audit else None
        while len(self._read) > shared:
            self._unread_step(self._read.pop())
        for step in steps[shared:]:
            self._read_step(step)

    def _steps_replaced(self, fight: Chronicle) -> int:
        """At most how many of the last steps are new since the last call, going by the audit."""
        length, last = self._audit
        if not length or length > len(fight.audit) or fight.audit[length - 1] is not last:
            return len(fight.steps)
        return min(len(fight.steps), sum(len(item.added) for item in fight.audit[length:]))

    def _read_step(self, step: Step) -> None:
        secrets = self.secrets
        was_veiled = set(filter(secrets.is_veiled, participants(step))) if secrets.hidden else set()
        self._truth.apply(step)
        former = secrets.apply(step, self._truth)
        newly_hidden = secrets.names(former) - self.ever_hidden if former else set()
        self.ever_hidden |= newly_hidden
        shown: Step | None
        if secrets.is_secret(step):
            self._secret_steps.add(step.number)
            shown = self._stand_in(step, former)
        elif secrets.hidden or former or SEED in getattr(step.line, "options", ()):
            shown = self._censored(step, former, was_veiled)
        else:
            shown = step
            self._seen.apply(step)
        self._read.append(_ReadStep(step, shown, former, newly_hidden))
        self._shown += [shown] if shown else []

    def _unread_step(self, read: _ReadStep) -> None:
        self._truth.revert(read.step)
        self.secrets.restore(read.former)
        self.ever_hidden -= read.newly_hidden
        self._secret_steps.discard(read.step.number)
        if read.shown:
            self._seen.revert(self._shown.pop())

    def _stand_in(self, step: Step, former: dict[str, Hidden]) -> Step | None:
        """Of a secret step, just what keeps the board true, and any question for the viewer."""
        changed = {(effect.who, effect.field) for effect in step.effects}
        effects = tuple(self._updates(changed | self._fields_affected(former)))
        question = _without_numbers(step.question) if step.question else None
        question = question if question and question.who in self.secrets.own else None
        change = Resolved(step.number, "set", effects=effects)
        shown = Step(
            step.number, STAND_IN, "", step.rules_version, (change,), (), question, step.at, step.by
        )
        if question or not all(map(self._is_bookkeeping, effects)):
            return shown
        self._seen.revert(shown)
        return None

    def _is_bookkeeping(self, effect: Effect) -> bool:
        entry = None if effect.who == OPTIONS else self.book.field(effect.field)
        return entry is not None and entry.role == "bookkeeping" and effect.field != "removed"

    def _censored(
        self, step: Step, former: dict[str, Hidden], was_veiled: set[str | None]
    ) -> Step | None:
        secrets = self.secrets
        visible = without_unknowns(step, secrets, former)
        working = WorkingFilter(secrets, was_veiled, self._truth, visible)
        line = open_line(step.line, secrets, working.veiled, self._secret_steps)
        happenings = tuple(self._happenings(visible, working, former))
        shown = Step(
            step.number,
            line or STAND_IN,
            step.text if line else "",
            step.rules_version,
            happenings,
            visible.spare if working.is_open else (),
            visible.question and working.question(visible.question),
            step.at,
            step.by,
        )
        if line is None:
            if not all(map(self._is_bookkeeping, shown.effects)):
                return shown
            self._seen.revert(shown)
            return None
        has_alias = any("name" in secrets.of(who).fields for who in participants(step))
        if line == step.line and working.is_open and visible is step and not has_alias:
            return shown
        return self._respelled(shown)

    def _respelled(self, shown: Step) -> Step:
        """The step with its text written afresh from what is shown."""
        from combat_es.language.writer import Writer

        line, state = shown.line, self._seen
        # A renaming, or a numbered family, is written with the names from before the step.
        if isinstance(line, lines.SetLine) or len(subjects_of(line)) > 1:
            state = state.copy()
            state.revert(shown)
            if isinstance(line, lines.SetLine | lines.ActionLine):
                # One who came into view in this step had no name before it.
                for who, field in product(set(named_in(line)) - state.names.keys(), _PRESENCE):
                    state.put(who, field, self._seen.get(who, field))
        return replace(shown, text="; ".join(Writer(self.book, state).spell(shown)))

    def _happenings(
        self, step: Step, working: WorkingFilter, former: dict[str, Hidden]
    ) -> Iterator[Happening]:
        for event in step.happenings:
            if not isinstance(event, Resolved):
                if working.shows_answer(event):
                    yield event
                continue
            shown = working.resolution(event, tuple(self._effects(event.effects)))
            if shown != Resolved(shown.step, shown.rule, who=shown.who, whom=shown.whom):
                yield shown
        # A value may be stated in the open as what it already was in secret.
        if effects := tuple(self._updates(self._fields_affected(former))):
            yield Resolved(step.number, "set", effects=effects)

    def _effects(self, effects: Iterable[Effect]) -> Iterator[Effect]:
        """Those that may be shown, each starting from the value that the viewer knew."""
        for effect in effects:
            if self.secrets.shows(effect.who, effect.field):
                yield from self._put(effect.who, effect.field, effect.new)

    def _fields_affected(self, former: dict[str, Hidden]) -> set[tuple[str, str]]:
        """Every field whose secrecy may have changed, given the owners whose records did."""
        truth = self._truth.fields
        places = {
            (who, field)
            for who in former
            for field in (*truth.get(who, ()), *self._seen.fields.get(who, ()))
        }
        for who, was in former.items():
            is_known = who in self._seen.fields
            if was.exists != self.secrets.of(who).exists and (was.exists or is_known):
                # He has come into view or left it, and so has every field that names him.
                places.add((who, "removed"))
                places |= {
                    (owner, field)
                    for owner, fields in truth.items()
                    for field, value in fields.items()
                    if "#" in f"{field}{value}"
                }
        return places

    def _updates(self, places: Iterable[tuple[str, str]]) -> Iterator[Effect]:
        """The effects that give these fields their true values, or blank the hidden ones."""
        for who, field in sorted(places):
            is_gone = self.secrets.of(who).exists and who in self._seen.fields
            if self.secrets.shows(who, field):
                yield from self._put(who, field, self._truth.get(who, field))
            elif is_gone and field == "removed":
                yield from self._put(who, field, True)
            # One who is renamed in secret, or slips from view, keeps the name that he was known by.
            elif field not in (IDENTITY if is_gone else ("name",)):
                yield from self._put(who, field, None)

    def _put(self, who: str, field: str, value: Value | None) -> Iterator[Effect]:
        """Set a field in the viewer's copy, and give the effect if that changes it."""
        old, new = self._seen.get(who, field), None if self.secrets.names_unseen(value) else value
        if old != new or type(old) is not type(new):
            self._seen.put(who, field, new)
            yield Effect(who, field, old, new)


def _without_numbers(question: Question) -> Question:
    """A question without the numbers, which may have come from the secret step."""
    return Question(
        question.kind,
        question.who,
        question.key,
        count=question.count,
        sides=question.sides,
        choices=tuple(choice for choice in question.choices if not is_fighter(choice)),
        default=question.default,
    )
