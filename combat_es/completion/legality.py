"""Which actions the rules would accept now. They are tried, so no system has to say."""

from collections.abc import Iterator
from typing import Any

from combat_es.engine.answer_policy import ASKING
from combat_es.engine.decide import decide
from combat_es.errors import Refused
from combat_es.kit.action import Action, Argument
from combat_es.kit.fields import MissingField
from combat_es.kit.kinds import Number
from combat_es.kit.system import System
from combat_es.language.statements import Declaration
from combat_es.model.data import Value
from combat_es.model.lines import ActionLine
from combat_es.model.state import State

MOST_TARGETS_TRIED = 12
"""In a great battle, an action that none of so many targets allows is taken to be illegal."""


class Legality:
    """The legal actions and targets in one state. `who` is None for a line such as `start`."""

    def __init__(self, system: System, state: State, number: int) -> None:
        self._system, self._state, self._number = system, state, number
        self._first_ways: dict[tuple[str | None, Action], tuple[str, ...] | None] = {}

    def actions(self, who: str | None) -> list[Action]:
        return [
            action
            for action in self._system.actions.values()
            if (action.by == "fight") == (who is None)
            and action is not self._system.any_action
            and action.targets != "group"
            and self.allows(who, action)
        ]

    def allows(self, who: str | None, action: Action) -> bool:
        """Whether the action is legal against anyone, or against nobody."""
        return self._first_way(who, action) is not None

    def allows_only_allies(self, who: str, action: Action) -> bool:
        """Whether the action needs a target, and only those on his own side will do."""
        targets = self._first_way(who, action) or ()
        return any(self._state.side_key(each) == self._state.side_key(who) for each in targets)

    def targets(self, who: str | None, action: Action) -> list[str]:
        """Enemies first. If the rules allow none, all who stand: the line may yet be forced."""
        others = self._others(who)
        if who is None or len(others) > 5 * MOST_TARGETS_TRIED:
            return others
        return [each for each in others if self._allows(who, action, (each,))] or others

    def _first_way(self, who: str | None, action: Action) -> tuple[str, ...] | None:
        """The first legal targets, trying nobody, enemies and then allies; or else None."""
        if (who, action) not in self._first_ways:
            legal = (each for each in self._ways(who, action) if self._allows(who, action, each))
            self._first_ways[who, action] = next(legal, None)
        return self._first_ways[who, action]

    def _others(self, who: str | None) -> list[str]:
        state = self._state
        standing = [each for each in state.names if each != who and not state.get(each, "out")]
        side = self._state.side_key(who) if who else None
        return sorted(standing, key=lambda each: self._state.side_key(each) == side)

    def _ways(self, who: str | None, action: Action) -> Iterator[tuple[str, ...]]:
        if action.targets in ("none", "optional"):
            yield ()
        if action.targets != "none":
            yield from ((each,) for each in self._others(who)[:MOST_TARGETS_TRIED])

    def _allows(self, who: str | None, action: Action, targets: tuple[str, ...]) -> bool:
        text = "something" if action.text else ""
        for arguments in self._arguments(who, action):
            line = ActionLine(who, action.name, targets, text, arguments)
            try:
                decide(self._system, self._state, self._number, Declaration(line, ""), ASKING)
            except MissingField:
                # The action is allowed, and recording it will say which field to give.
                return True
            except Refused:
                continue
            return True
        return False

    def _arguments(self, who: str | None, action: Action) -> Iterator[dict[str, Value]]:
        """None at all, and then values for those that the line may have to give."""
        yield {}
        samples = {
            name: values
            for name, argument in action.arguments.items()
            if argument.default is None and (values := self._samples(who, argument))
        }
        yield from ({name: value} for name, values in samples.items() for value in values)
        if len(samples) > 1:
            yield {name: values[0] for name, values in samples.items()}

    def _samples(self, who: str | None, argument: Argument[Any]) -> list[Value]:
        kind = argument.kind
        if argument.entry.names_fighter:
            return list(self._others(who)[:1])
        if isinstance(kind, Number):
            return [min(max(1, kind.least), kind.most)]
        return [kind.parse(word) for word in kind.suggestions]
