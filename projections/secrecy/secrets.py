"""Which values are hidden from one viewer, as that changes from step to step."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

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
from combat_es.spelling import folded

SEED = "seed"
CLOCK_FIELDS = ("round", "turn", "begun")
NEVER_HIDDEN = ("out", "removed")
_FIGHTER_ID = re.compile(r"#\d+(?:\.\d+)?")


class Hidden(Struct, frozen=True):
    """What is hidden of one fighter, of the options, or of the fight's rulings in words.

    Attributes:
        exists: He is unseen, so everything is.
        profile: He was added in secret.
        fields: Those that a secret `set` or `ruling` changed.
        stances: Those that a secret action or condition might have changed. All are blank, or
            the one blank would name it.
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
        """Whether the viewer may see a field of a fighter, of the fight or of the options."""
        hidden = self.of(who)
        if hidden.exists or field in hidden.fields or field in hidden.stances:
            return False
        if who == OPTIONS:
            return field != SEED
        if who == FIGHT:
            return field in CLOCK_FIELDS or field.startswith(RULING)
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
        """A name does not, and nor does a passing note such as where the last blow landed."""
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
        """Set what is hidden of each of these owners."""
        for who, hidden in records.items():
            self.hidden[who] = hidden
            if hidden == NOTHING:
                del self.hidden[who]
            (self.unseen.add if hidden.exists else self.unseen.discard)(who)

    def _changes(self, step: Step, truth: State) -> Iterator[tuple[str, Hidden]]:
        for who in lines.hidden_profiles(step.line):
            yield who, replace(self.of(who), profile=True)
            if isinstance(step.line, lines.FightLine):
                # What he brings from the last fight may have been given in secret.
                lasting = {each for each in self._condition_flags if not self._is_stance(each)}
                yield who, self._with_stances(truth, who, lasting, lasting)
        for effect in step.effects:
            if effect.field == "unseen" and is_fighter(effect.who):
                exists = is_unseen(self.book, truth, effect.who)
                yield effect.who, replace(self.of(effect.who), exists=exists)
        yield from self._concealed(step, truth) if step.line.secret else self._revealed(step, truth)

    def _concealed(self, step: Step, truth: State) -> Iterator[tuple[str, Hidden]]:
        """What a secret line hides."""
        line = step.line
        if isinstance(line, lines.RulingLine):
            for owner, fields in _ruled(line).items():
                yield owner, Hidden(fields=self.of(owner).fields | fields)
        elif isinstance(line, lines.ActionLine) and line.who:
            changed = {effect.field for effect in step.net_effects if effect.who == line.who}
            stances = filter(self._is_stance, {*self.book.fields, *changed})
            yield line.who, self._with_stances(truth, line.who, stances, changed)
        elif isinstance(line, lines.SetLine | lines.ActionLine):
            for who in subjects_of(line):
                yield who, self._hidden_by_referees_line(step, truth, who)

    def _hidden_by_referees_line(self, step: Step, truth: State, who: str) -> Hidden:
        """What a secret `set`, `hurt`, `condition` or the like leaves hidden of one fighter."""
        line, hidden = step.line, self.of(who)
        changed = {e.field for e in step.effects if e.who == who and self._can_hide(e.field)}
        changed |= {edit.field for edit in line.edits} if isinstance(line, lines.SetLine) else set()
        changed -= {*NEVER_HIDDEN, "unseen"}
        # A test that was passed must look like one that gave its condition.
        named = line.arguments.values() if isinstance(line, lines.ActionLine) else ()
        flags = self._condition_flags
        if not flags.isdisjoint((*changed, *(folded(str(each)) for each in named))):
            hidden = self._with_stances(truth, who, flags, changed)
        return replace(hidden, fields=hidden.fields | (changed - flags))

    @cached_property
    def _condition_flags(self) -> frozenset[str]:
        """The fields of the system's own conditions, which are either on or off."""
        return frozenset(
            name
            for name, entry in self.book.fields.items()
            if entry.board == "condition" and entry.accepts == "yes or no"
        )

    def _can_hide(self, field: str) -> bool:
        entry = self.book.field(field)
        return not (entry and (entry.board == "due" or entry.role == "bookkeeping"))

    def _is_stance(self, field: str) -> bool:
        entry = self.book.field(field)
        return entry is not None and entry.role == "passing" and entry.board not in ("due", "order")

    def _is_at_default(self, truth: State, who: str, field: str) -> bool:
        entry = self.book.field(field)
        return truth.get(who, field) in (None, entry and entry.default)

    def _with_stances(
        self, truth: State, who: str, possible: Iterable[str], changed: set[str]
    ) -> Hidden:
        """His secrets, with every `possible` field that the viewer does not know to be in force."""
        stances, taken = set(), set()
        for field in possible:
            if self._is_at_default(truth, who, field):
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
        if not self.hidden or isinstance(line, lines.FightLine):
            return
        stated: dict[str, set[str]] = {}
        if isinstance(line, lines.RulingLine):
            stated = _ruled(line)
        elif isinstance(line, lines.SetLine):
            for who in line.fighters:
                stated[who] = {edit.field for edit in line.edits if edit.operator == "="}
        elif isinstance(line, lines.ActionLine) and line.action == "condition" and not line.who:
            for who in line.targets:
                stated[who] = {folded(str(line.arguments.get("name")))} & self._condition_flags
        for effect in step.effects:
            # A stance that ends must not show that it was the one taken.
            is_stance_ending = effect.field in self.of(effect.who).stances and not effect.new
            is_given = effect.field in self._condition_flags and effect.new is True
            is_fresh = self._is_fresh_value(effect.field, effect.new) and not is_stance_ending
            if is_given or is_fresh:
                stated.setdefault(effect.who, set()).add(effect.field)
        for who, fields in stated.items():
            hidden = self.of(who)
            left = (each - fields for each in (hidden.fields, hidden.stances, hidden.stances_taken))
            yield who, Hidden(hidden.exists, hidden.profile, *left)
        actor = line.who if isinstance(line, lines.ActionLine) else None
        if actor and self._secret_stances_have_ended(truth, actor):
            yield actor, replace(self.of(actor), stances=frozenset(), stances_taken=frozenset())

    def _is_fresh_value(self, field: str, value: Value | None) -> bool:
        """Whether a passing field's new value tells nothing of its old one, as a count would."""
        entry = self.book.field(field)
        if entry is None or entry.role != "passing":
            return False
        return type(value) is not int or value == entry.default

    def _secret_stances_have_ended(self, truth: State, who: str) -> bool:
        return all(self._is_at_default(truth, who, field) for field in self.of(who).stances_taken)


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
