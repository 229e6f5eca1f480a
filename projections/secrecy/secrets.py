"""Which values are hidden from one viewer, as that changes from step to step."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model import lines
from combat_es.model.data import Value
from combat_es.model.house_rules import ruling_field
from combat_es.model.rulebook import RULING, FieldEntry, Rulebook
from combat_es.model.state import FIGHT, IDENTITY, OPTIONS, State, is_fighter
from combat_es.model.step import Step
from combat_es.model.subjects import subjects_of
from combat_es.model.unseen import is_unseen

SEED = "seed"
CLOCK = ("round", "turn", "begun")
NEVER_HIDDEN = ("out", "removed")
_FIGHTER_ID = re.compile(r"#\d+(?:\.\d+)?")


class Hidden(Struct, frozen=True):
    """What is hidden of one fighter, of the options, or of the fight's rulings in words.

    Attributes:
        exists: He is unseen, so everything is.
        profile: He was added in secret.
        fields: Those that a secret `set` or `ruling` changed.
        stances: Those that a secret action might have changed, so that all such look alike.
        stances_taken: Those of `stances` that it did change.
    """

    exists: bool = False
    profile: bool = False
    fields: frozenset[str] = frozenset()
    stances: frozenset[str] = frozenset()
    stances_taken: frozenset[str] = frozenset()


NOTHING = Hidden()


class Secrets:
    """What is hidden from the viewer who has the fighters `own`. Nothing of theirs is."""

    def __init__(self, book: Rulebook, own: frozenset[str]) -> None:
        self.book, self.own = book, own
        self.hidden: dict[str, Hidden] = {}
        self.unseen: set[str] = set()

    def of(self, who: str | None) -> Hidden:
        return self.hidden.get(who or "", NOTHING)

    def shows(self, who: str, field: str) -> bool:
        hidden = self.of(who)
        if hidden.exists or field in hidden.fields or field in hidden.stances:
            return False
        if who == OPTIONS:
            return field != SEED
        if who == FIGHT:
            return field in CLOCK or field.startswith(RULING)
        if self.names_unseen(field):
            return False
        if hidden is NOTHING or field in NEVER_HIDDEN or field in IDENTITY:
            return True
        entry = self.book.field(field)
        if entry and entry.role == "bookkeeping":
            return False
        return not hidden.profile or (entry is not None and _is_public(entry, field))

    def names_unseen(self, value: Value | None) -> bool:
        """Whether a value, a field's name or a scope holds the id of someone unseen."""
        if not (self.unseen and isinstance(value, str)):
            return False
        return not self.unseen.isdisjoint(_FIGHTER_ID.findall(value))

    def is_veiled(self, who: str | None) -> bool:
        """Whether a fighter's dice and arithmetic could give something away."""
        hidden = self.of(who)
        if hidden.exists or hidden.profile or hidden.stances:
            return True
        return any(map(self._bears_on_play, hidden.fields))

    def _bears_on_play(self, field: str) -> bool:
        entry = self.book.field(field)
        is_trivia = entry and entry.role == "passing" and not (entry.board or entry.per_fighter)
        return field not in IDENTITY and not is_trivia

    @property
    def options(self) -> frozenset[str]:
        """The options whose value was ruled in secret."""
        return self.of(OPTIONS).fields

    def names(self, owners: Iterable[str] | None = None) -> set[str]:
        """The ids of the fighters who have a secret, and the secret options and rulings by name."""
        found: set[str] = set()
        for who in self.hidden if owners is None else filter(self.hidden.__contains__, owners):
            found |= {who} if is_fighter(who) else self.of(who).fields
        return found

    def is_secret(self, step: Step) -> bool:
        """Whether the viewer may not know that a line was recorded. An `add` shows who came."""
        line = step.line
        if isinstance(line, lines.AddLine | lines.FightLine):
            return False
        if isinstance(line, lines.ActionLine) and line.who in self.own:
            return False
        subjects = subjects_of(line)
        if isinstance(line, lines.ActionLine) and line.who:
            return line.secret or not self.unseen.isdisjoint(subjects)
        return line.secret or (bool(subjects) and self.unseen.issuperset(subjects))

    def apply(self, step: Step, truth: State) -> dict[str, Hidden]:
        """Take in a step, given the state just after it. Give `restore` the result to undo it."""
        former: dict[str, Hidden] = {}
        for who, hidden in self._changes(step, truth):
            if who not in self.own and hidden != self.of(who):
                former.setdefault(who, self.of(who))
                self.restore({who: hidden})
        return former

    def restore(self, records: dict[str, Hidden]) -> None:
        for who, hidden in records.items():
            self.hidden[who] = hidden
            if hidden == NOTHING:
                del self.hidden[who]
            (self.unseen.add if hidden.exists else self.unseen.discard)(who)

    def _changes(self, step: Step, truth: State) -> Iterator[tuple[str, Hidden]]:
        for who in lines.hidden_profiles(step.line):
            yield who, replace(self.of(who), profile=True)
        for effect in step.effects:
            if effect.field == "unseen" and is_fighter(effect.who):
                exists = is_unseen(self.book, truth, effect.who)
                yield effect.who, replace(self.of(effect.who), exists=exists)
        yield from self._concealed(step, truth) if step.line.secret else self._revealed(step, truth)

    def _concealed(self, step: Step, truth: State) -> Iterator[tuple[str, Hidden]]:
        line = step.line
        if isinstance(line, lines.RulingLine):
            for owner, fields in _ruled(line).items():
                yield owner, Hidden(fields=self.of(owner).fields | fields)
        elif isinstance(line, lines.ActionLine) and line.who:
            yield line.who, self._after_secret_action(step, truth, line.who)
        elif isinstance(line, lines.SetLine | lines.ActionLine):
            named = [edit.field for edit in line.edits] if isinstance(line, lines.SetLine) else []
            for who in subjects_of(line):
                changed = (
                    e.field for e in step.effects if e.who == who and self._can_hide(e.field)
                )
                fields = {*named, *changed} - {*NEVER_HIDDEN, "unseen"}
                yield who, replace(self.of(who), fields=self.of(who).fields | fields)

    def _can_hide(self, field: str) -> bool:
        entry = self.book.field(field)
        return not (entry and (entry.board == "due" or entry.role == "bookkeeping"))

    def _after_secret_action(self, step: Step, truth: State, who: str) -> Hidden:
        changed = {effect.field for effect in step.net_effects if effect.who == who}
        stances, taken = set(), set()
        for field in {*self.book.fields, *changed}:
            entry = self.book.field(field)
            if entry and entry.role == "passing" and entry.board not in ("due", "order"):
                if truth.get(who, field) in (None, entry.default):
                    stances.add(field)
                elif field in changed:
                    taken.add(field)
        hidden = self.of(who)
        return replace(
            hidden,
            stances=hidden.stances | stances | taken,
            stances_taken=hidden.stances_taken | taken,
        )

    def _revealed(self, step: Step, truth: State) -> Iterator[tuple[str, Hidden]]:
        """What is stated outright in the open, and passing state that has moved on."""
        line = step.line
        if not self.hidden:
            return
        stated: dict[str, set[str]] = {}
        if isinstance(line, lines.RulingLine):
            stated = _ruled(line)
        elif isinstance(line, lines.SetLine):
            for who in line.fighters:
                stated[who] = {edit.field for edit in line.edits if edit.operator == "="}
        for effect in step.effects:
            # A stance that ends must not show that it was the one taken.
            is_stance_ending = effect.field in self.of(effect.who).stances and not effect.new
            if self._starts_afresh(effect.field, effect.new) and not is_stance_ending:
                stated.setdefault(effect.who, set()).add(effect.field)
        for who, fields in stated.items():
            hidden = self.of(who)
            left = (each - fields for each in (hidden.fields, hidden.stances, hidden.stances_taken))
            yield who, Hidden(hidden.exists, hidden.profile, *left)
        if isinstance(line, lines.ActionLine) and line.who and self._is_at_ease(truth, line.who):
            yield (
                line.who,
                replace(self.of(line.who), stances=frozenset(), stances_taken=frozenset()),
            )

    def _starts_afresh(self, field: str, value: Value | None) -> bool:
        """A number that went up or down would give away what it was before."""
        entry = self.book.field(field)
        if entry is None or entry.role != "passing":
            return False
        return type(value) is not int or value == entry.default

    def _is_at_ease(self, truth: State, who: str) -> bool:
        """Whether every stance that a fighter took in secret has ended."""
        entries = ((field, self.book.field(field)) for field in self.of(who).stances_taken)
        return all(truth.get(who, f) in (None, entry and entry.default) for f, entry in entries)


def _ruled(line: lines.RulingLine) -> dict[str, set[str]]:
    """The fields that a ruling sets, by owner."""
    return {
        OPTIONS: set(line.options),
        FIGHT: {ruling_field(line.rule.text)} if line.rule else set(),
    }


def _is_public(entry: FieldEntry, field: str) -> bool:
    """Whether a field can be seen across the room, as a stance can and a number cannot."""
    if entry.of_weapon and "." in field:
        # The field's name holds the weapon's.
        return False
    if entry.public is not None:
        return entry.public
    # A rulebook stored in format 1 does not say, so its description of the field has to.
    is_state = entry.role == "passing" or (entry.role == "lasting" and entry.board == "condition")
    return is_state and not any(word in entry.accepts for word in ("number", "dice"))
