"""Which values are hidden, as that changes from step to step."""

from combat_es.model import lines
from combat_es.model.events import Effect
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import FIGHT, IDENTITY, OPTIONS, is_fighter
from combat_es.model.step import Step

SEED = "seed"
CLOCK = ("round", "turn", "begun")
NEVER_HIDDEN = ("out", "removed")

Place = tuple[str, str]
"""A field, with its owner first."""


class Secrets:
    """`profiles` are the fighters added in secret. `concealed` is what secret steps changed."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.profiles: set[str] = set()
        self.concealed: set[Place] = set()

    def __bool__(self) -> bool:
        return bool(self.profiles or self.concealed)

    def shows(self, who: str, field: str) -> bool:
        if (who, field) in self.concealed:
            return False
        if who == OPTIONS:
            return field != SEED
        if who == FIGHT:
            return field in CLOCK
        if field in NEVER_HIDDEN or field in IDENTITY:
            return True
        entry = self.book.field(field)
        if entry and entry.role == "bookkeeping":
            return False
        return who not in self.profiles or self._meets_the_eye(field)

    def _meets_the_eye(self, field: str) -> bool:
        """A stance or a position can be seen across the room. A number cannot."""
        entry = self.book.field(field)
        names_weapon = entry and entry.of_weapon and "." in field
        if entry is None or entry.role == "profile" or names_weapon:
            return False
        is_number = any(word in entry.accepts for word in ("number", "dice"))
        return not is_number and (entry.role == "passing" or entry.board == "condition")

    @property
    def veiled(self) -> set[str]:
        """The fighters whose dice and arithmetic could give something away."""
        return self.profiles | {
            who for who, field in self.concealed if is_fighter(who) and self._bears_on_play(field)
        }

    @property
    def options(self) -> set[str]:
        """Those whose value was ruled in secret."""
        return {name for who, name in self.concealed if who == OPTIONS}

    def _bears_on_play(self, field: str) -> bool:
        entry = self.book.field(field)
        is_trivia = entry and entry.role == "passing" and not (entry.board or entry.per_fighter)
        return field not in IDENTITY and not is_trivia

    def apply(self, step: Step) -> set[Place]:
        """Take in a step. Returns the places that it concealed or brought back into the open."""
        self.profiles.update(lines.hidden_profiles(step.line))
        if step.line.secret:
            turned = {place for place in self._concealed_by(step) if self.shows(*place)}
        else:
            turned = self.concealed & self._revealed_by(step) if self.concealed else set()
        self.concealed ^= turned
        return turned

    def _concealed_by(self, step: Step) -> set[Place]:
        match line := step.line:
            case lines.RulingLine():
                return {(OPTIONS, name) for name in line.options}
            case lines.SetLine():
                named = {edit.field for edit in line.edits}
                following = {effect.field for effect in step.effects if effect.who == line.who}
                fields = named | {field for field in following if not self._is_due(field)}
                return {(line.who, field) for field in fields if field not in NEVER_HIDDEN}
            case lines.ActionLine():
                last = {effect.field: effect for effect in step.effects if effect.who == line.who}
                return {(e.who, e.field) for e in last.values() if self._betrays_action(e)}
            case _:
                return set()

    def _is_due(self, field: str) -> bool:
        entry = self.book.field(field)
        return bool(entry and entry.board == "due")

    def _betrays_action(self, effect: Effect) -> bool:
        """Whether it leaves the actor in a stance, or the like, that tells what he did."""
        entry = self.book.field(effect.field)
        if entry is None or entry.role != "passing" or entry.board == "due":
            return False
        return effect.new not in (None, entry.default)

    def _revealed_by(self, step: Step) -> set[Place]:
        """What is stated outright in the open, and passing state that has moved on."""
        stated: set[Place] = set()
        if isinstance(line := step.line, lines.RulingLine):
            stated = {(OPTIONS, name) for name in line.options}
        elif isinstance(line, lines.SetLine):
            stated = {(line.who, edit.field) for edit in line.edits if edit.operator == "="}
        return stated | {(e.who, e.field) for e in step.effects if self._starts_afresh(e)}

    def _starts_afresh(self, effect: Effect) -> bool:
        """A number that went up or down would give away what it was before."""
        entry = self.book.field(effect.field)
        if entry is None or entry.role != "passing":
            return False
        return type(effect.new) is not int or effect.new == entry.default
