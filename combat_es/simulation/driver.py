"""Taking turns by tactics. A subclass says how a line is played."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, NamedTuple, TypeVar

from combat_es.errors import Refused
from combat_es.kit.action import Action
from combat_es.kit.fighter import Clock, Fighter
from combat_es.kit.system import System
from combat_es.kit.table import Table
from combat_es.kit.tactics import Order, Tactics, plain_order
from combat_es.model.lines import ActionLine
from combat_es.model.state import FIGHT
from combat_es.model.step import Step

R = TypeVar("R", bound=Hashable)

MOST_ACTIONS = 20
"""In one turn. An action that costs nothing would otherwise be taken for ever."""

ACTED, TURN_ROUND = "acted", "turn-round"

Notes = dict[str, Any]
"""What tactics know of the past: each fighter's last attacker by id, who has `ACTED`, and the
`TURN_ROUND` in which the latest turn began."""


class Preferences(NamedTuple):
    """A fighter's own `tactics` and `targets`. Either is empty if he leaves it to the system."""

    actions: tuple[str, ...]
    targets: str


def tactics_of(system: System) -> Tactics[Any]:
    found: Tactics[Any] | str = system.tactics or Tactics()
    return resolve_name(found) if isinstance(found, str) else found


def preferences(system: System, who: Fighter) -> Preferences:
    """Read his fields, unless the system has taken their names for something else."""
    listed, targets = (
        field.stored(who) if system.fields.get(field.name) is field else None
        for field in (Fighter.tactics, Fighter.targets)
    )
    try:
        return Preferences(system.actions_in(str(listed or "")), str(targets or ""))
    except Refused as refusal:
        raise refusal.at(f"The tactics of {who}") from None


def notes_of(steps: Iterable[Step]) -> Notes:
    """The notes that follow from recorded steps. One who acts anew begins another round."""
    notes: Notes = {}
    acted: tuple[str, ...] = ()
    for step in steps:
        if any((effect.who, effect.field) == (FIGHT, "round") for effect in step.effects):
            acted = ()
        if isinstance(line := step.line, ActionLine) and line.who:
            notes |= dict.fromkeys(line.targets, line.who)
            if line.who not in acted[-1:]:
                acted = (line.who,) if line.who in acted else (*acted, line.who)
    return notes | {ACTED: acted}


class Driver(ABC):
    """Plays fighters by their own tactics, or else by their system's."""

    def __init__(self, system: System) -> None:
        self.system, self.tactics = system, tactics_of(system)
        self._preferences: dict[str, Preferences] = {}

    @property
    @abstractmethod
    def table(self) -> Table[Fighter, Any]:
        """A table that shows the fight as it now stands."""

    @abstractmethod
    def attempt(self, order: Order) -> bool:
        """Play a line and return True, or if the rules refuse it, change nothing."""

    @abstractmethod
    def pick(self, who: Fighter, count: int) -> int:
        """A random number below `count`."""

    @abstractmethod
    def recall(self, name: str) -> Any:
        """One of the `Notes`, or None."""

    @abstractmethod
    def note(self, name: str, value: Any) -> None:
        """Change one of the `Notes`."""

    def due(self) -> str | None:
        """The id of whoever goes next, or None if the round must end first."""
        table = self.table
        if self.tactics.has_turns(table):
            return Clock(table.draft).turn
        fighter = self.tactics.due(table, self.recall(ACTED) or ())
        return fighter.id if fighter else None

    def end_round(self) -> None:
        self.note(ACTED, ())
        if "round" in self.system.actions:
            self.attempt(Order(None, "round"))

    def take_turn(self, who: str) -> None:
        tactics = self.tactics
        if not tactics.has_turns(self.table):
            self.note(ACTED, (*(self.recall(ACTED) or ()), who))
        opening = tactics.turn_start(self.table, self.table.fighter(who))
        if opening and not self.attempt(opening):
            return
        self.survey(self._note_round, who)
        # The line that began his turn may have put him out.
        if not self.table.fighter(who).out:
            self._act(who)
        any(map(self.attempt, self.survey(self._ways_to_end_turn, who)))

    def survey(self, look: Callable[[str], R], who: str) -> R:
        """Call `look(who)`, which reads beyond his own exchange: the clock, or every enemy."""
        return look(who)

    def _act(self, who: str) -> None:
        target = None
        for _ in range(MOST_ACTIONS):
            fighter = self.table.fighter
            if target is None or fighter(target).out:
                target = self.survey(self._pick_target, who)
            orders = self._orders(fighter(who), fighter(target)) if target else ()
            if (taken := next(filter(self.attempt, orders), None)) is None:
                return
            for victim in taken.targets:
                self.note(victim, who)
            if not self.survey(self._acts_again, who):
                return

    def _note_round(self, who: str) -> None:
        self.note(TURN_ROUND, Clock(self.table.draft).round)

    def _is_same_round(self) -> bool:
        return bool(Clock(self.table.draft).round == self.recall(TURN_ROUND))

    def _acts_again(self, who: str) -> bool:
        fighter = self.table.fighter(who)
        is_over = not self._is_same_round() or fighter.out
        return not is_over and self.tactics.acts_again(self.table, fighter)

    def _ways_to_end_turn(self, who: str) -> tuple[Order, ...]:
        table = self.table
        return (*self.tactics.turn_end(table, table.fighter(who)),) if self._is_same_round() else ()

    @cached_property
    def _usable(self) -> dict[str, Action]:
        """He passes by ending the turn, and a line that begins a turn is no action within it."""
        return {action.name: action for action in self.tactics.actions(self.table)}

    def _preferences_of(self, who: Fighter) -> Preferences:
        if who.id not in self._preferences:
            self._preferences[who.id] = preferences(self.system, who)
        return self._preferences[who.id]

    def _orders(self, who: Fighter, target: Fighter) -> Iterable[Order]:
        if not (names := self._preferences_of(who).actions):
            return self.tactics.orders(self.table, who, target)
        usable = self._usable
        before_pass = names[: names.index("pass")] if "pass" in names else names
        return [plain_order(who, usable[name], target) for name in before_pass if name in usable]

    def _pick_target(self, who: str) -> str | None:
        """The id of whom he fights, or None if no enemy is standing."""
        target = self._preferred_enemy(self.table.fighter(who))
        return target.id if target else None

    def _preferred_enemy(self, who: Fighter) -> Fighter | None:
        table = self.table
        enemies = (each for each in table.fighters if each.is_enemy_of(who) and not each.out)
        way = self._preferences_of(who).targets
        if way == "first":
            return next(enemies, None)
        if not (standing := list(enemies)):
            return None
        if way == "weakest":
            return min(standing, key=_health_left(table))
        if way == "random":
            return standing[self.pick(who, len(standing))]
        if way == "last-attacker":
            return _by_id(standing, self.recall(who.id)) or standing[0]
        chosen: Fighter = self.tactics.target(table, who, standing)
        return chosen


def _by_id(fighters: Sequence[Fighter], who: str | None) -> Fighter | None:
    return next((each for each in fighters if each.id == who), None)


def _health_left(table: Table[Fighter, Any]) -> Callable[[Fighter], int]:
    """A measure that is lowest for the weakest. Where health counts up, he is the most hurt."""
    field = table.system.fields.get(table.system.health)
    if field is None:
        return lambda fighter: 0
    sign = -1 if table.system.harm.counts_up(table) else 1
    return lambda fighter: sign * int(field.require(fighter, field.name))
