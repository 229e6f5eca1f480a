"""Warnings for what a line says to no effect.

An argument that only a hit would read is no slip after a miss. So the action is tried again with
other dice and choices, and only what no trial reads is pointed out.
"""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from combat_es.errors import Refused
from combat_es.kit import common
from combat_es.kit.action import Act, Action
from combat_es.kit.clock import ActionLost
from combat_es.kit.dice import Dice, FaceReader
from combat_es.kit.draft import Draft
from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Key, Rule
from combat_es.kit.system import System
from combat_es.kit.table import Needs, Table, Target
from combat_es.model import lines
from combat_es.model.data import spelled
from combat_es.model.events import Resolved
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.model.unseen import flags_apply
from combat_es.spelling import candidates

R = TypeVar("R", bound=Hashable)

TRIALS = 60


def with_warnings(system: System, state: State, step: Step) -> Step:
    """The step, with a warning for each thing on its line that had no effect.

    `state` is the one before it. A step that waits, or that a rule has warned of, is left alone.
    """
    if step.question or step.warnings or not (found := tuple(_warnings(system, state, step))):
        return step
    return replace(step, happenings=step.happenings + found)


def _warnings(system: System, state: State, step: Step) -> Iterator[Resolved]:
    def warning(rule: Rule, who: str | None, message: str) -> Resolved:
        return Resolved(step.number, rule.id, who=who, warning=message)

    match line := step.line:
        case lines.SetLine() if not step.effects:
            yield warning(common.SET, line.who, "This changes nothing: it was so already.")
        case lines.AddLine() | lines.SetLine() if not flags_apply(system.book, state):
            rule = common.ADD if isinstance(line, lines.AddLine) else common.SET
            for name in ("unseen", "auto"):
                given = (each for each in step.effects if each.field == name and each.new is True)
                if first := next(given, None):
                    message = f"{name}= is only a field here. To have it act: ruling book=full"
                    yield warning(rule, first.who, message)
        case lines.RulingLine() if line.options and not step.effects:
            yield warning(common.RULING, None, "This changes nothing: it was the rule already.")
        case lines.ActionLine() if line.arguments or line.mod or line.weapon:
            action = system.action_of(line)
            # The kit's own lines refuse what they cannot use.
            if action and action is not system.any_action and not action.is_common:
                for name in _never_read(system, state, action, line):
                    message = f"{name}= had no effect: no rule used it in this {line.action}."
                    yield warning(action.rule, line.who, message)


def _never_read(system: System, state: State, action: Action, line: lines.ActionLine) -> list[str]:
    """The names of the line's settings that no trial reads. None, if a trial cannot finish."""
    # An argument at its default asks for nothing, and an exported one is the program's own.
    unread = {
        name
        for name, value in line.arguments.items()
        if (argument := action.arguments.get(name))
        and spelled(value) != spelled(argument.default or False)
        and not argument.entry.exported
    }
    unread |= {name for name, given in (("mod", line.mod), ("with", line.weapon)) if given}
    for trial in range(TRIALS):
        if not unread:
            break
        table = _TrialTable(system, state, trial)
        try:
            _play(table, action, line, unread.discard)
        except (Refused, ActionLost):
            return []
        if not table.has_asked:
            break
    return sorted(unread)


def _play(
    table: "_TrialTable", action: Action, line: lines.ActionLine, note: Callable[[str], None]
) -> None:
    """Play the action, and `note` each setting that is read."""
    table.gatherer.line = line
    if line.who and line.weapon:
        carried = {weapon: weapon for weapon in getattr(table.fighter(line.who), "weapons", ())}
        wielded = {line.who: next(iter(candidates(line.weapon, carried)), line.weapon)}
        table.draft.wielded = _WatchedDict(wielded, lambda who: note("with" * (who == line.who)))
    act = Act(replace(line, arguments=_WatchedDict(line.arguments, note)), table.fighter)
    act.line = cast(lines.ActionLine, _Watched(act.line, note))
    action.play(table, _Watched(act, note))


class _Watched:
    """Stands in for an act or its line, and notes when `mod` or the weapon is read."""

    def __init__(self, real: Any, note: Callable[[str], None]) -> None:
        self._real, self._note = real, note

    def __getattr__(self, name: str) -> Any:
        if name in ("mod", "weapon"):
            self._note("with" if name == "weapon" else name)
        return getattr(self._real, name)

    def __getitem__(self, argument: Any) -> Any:
        return self._real[argument]


class _WatchedDict(dict[str, Any]):
    """A dict that notes each key that is looked up."""

    def __init__(self, values: dict[str, Any], note: Callable[[str], None]) -> None:
        super().__init__(values)
        self._note = note

    def get(self, key: str, default: Any = None) -> Any:
        self._note(key)
        return super().get(key, default)

    def __getitem__(self, key: str) -> Any:
        self._note(key)
        return super().__getitem__(key)

    def __contains__(self, key: object) -> bool:
        self._note(str(key))
        return super().__contains__(key)


class _TrialTable(Table[Fighter, Any]):
    """A table that makes up every answer, repeatably, and records nothing."""

    def __init__(self, system: System, state: State, seed: int) -> None:
        super().__init__(system, Draft(state))
        self._random = random.Random(seed)
        self.has_asked = False

    def roll(
        self,
        who: Fighter | None,
        key: Key,
        dice: Dice,
        read: FaceReader[R],
        target: Target | None = None,
    ) -> R:
        self.has_asked = True
        # Rare rules hang on the lowest and highest faces, so those come up most.
        faces = (1, dice.sides, self._random.randint(1, dice.sides))
        return read(tuple(self._random.choices(faces, k=dice.count)))

    def choose(
        self,
        who: Fighter | None,
        key: Key,
        choices: Sequence[str],
        rule: Rule,
        default: str | None = None,
        needs: Needs | None = None,
    ) -> str:
        self.has_asked = True
        return self._random.choice(choices)

    def is_answered(self, who: Fighter | None, key: Key) -> bool:
        self.has_asked = True
        return self._random.random() < 0.5

    def resolve(self, *_: object, **__: object) -> None:
        pass
