"""Seeded legal play in any system, from its ready-made fighters and its own list of actions."""

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from combat_es import Fight, Log, Question, Refused, Step, installed
from combat_es.kit.action import Argument
from combat_es.kit.kinds import Number
from combat_es.model.data import spelled
from combat_es.model.state import State
from combat_es.spelling import quote
from combat_es.store.backend import Database
from combat_es.store.memory import MemoryDatabase
from combat_es.store.unit_of_work import UnitOfWork
from projections.wording.questions import choices

TRIES = 60
"""How many lines are drawn for one step, before someone new is brought in."""


def memory_log(database: Database | None = None) -> Log:
    """A log that is kept in memory."""
    return Log(UnitOfWork(database or MemoryDatabase(), "referee"))


class RandomPlay:
    """Starts a fight between the sides blue and red, and plays it at random.

    Args:
        rules: The name of an installed system.
        fighters: How many there are at the start.
        vary: Whether the options are drawn at random too.
        common: The share of lines that are hurt, heal, test, condition, next or a ruling.
        profiles: Fighters' fields, as typed after `add NAME`. By default, the ready-made fighters.
    """

    def __init__(
        self,
        log: Log,
        rules: str,
        seed: int,
        fighters: int = 4,
        vary: bool = True,
        common: float = 0.0,
        profiles: Sequence[str] = (),
    ) -> None:
        self.common, self.random = common, random.Random(seed)
        self.system = installed.system(rules)
        self.profiles = profiles or [f"like={like}" for like in sorted(self.system.ready_made)]
        if not self.profiles:
            raise ValueError(f"{rules} has no ready-made fighters, so give some `profiles`.")
        options = [
            f"{name}={spelled(self.random.choice(option.entry.readings))}"
            for name, option in self.system.options.items()
            if vary and not option.entry.housekeeping
        ]
        self.fight = log.start(f'fight "Random {rules} {seed}" rules={rules} {" ".join(options)}')
        self._added = 0
        for _ in range(fighters):
            self.add()
        if "start" in self.system.actions:
            self.record("start")

    def add(self) -> Step:
        self._added += 1
        return self.record(self.add_line())

    def add_line(self) -> str:
        """The line that adds the next fighter."""
        side = ("blue", "red")[self._added % 2]
        return f'add "Fighter {self._added}" {self.random.choice(self.profiles)} side={side}'

    def play(self, steps: int) -> Fight:
        for _ in range(steps):
            self.step()
        return self.fight

    def step(self) -> Step:
        """Record one whole step. When nobody can act, someone new arrives or the fallen leave."""
        for _ in range(TRIES):
            if line := self.line():
                with suppress(Refused):
                    return self.record(line)
        state = self.fight.peek().state
        fallen = [name for who, name in state.names.items() if state.get(who, "out")]
        return self.record(f"remove {quote(fallen[0])}") if len(fallen) > 2 else self.add()

    def record(self, line: str) -> Step:
        """Record a line, and answer its questions one at a time."""
        step = self.fight.record(line, ask=True)
        assert step, "the line makes a step"
        while step.question:
            try:
                step = self.fight.answer(self.reply(step.question), ask=True)
            except Refused:
                self.fight.undo()
                raise
        return step

    def reply(self, question: Question) -> str:
        if question.kind == "choice":
            offered = choices(self.fight.peek().state, question)
            return (
                quote(self.random.choice(offered)) if offered else str(self.random.randint(1, 20))
            )
        return ",".join(str(self.random.randint(1, question.sides)) for _ in range(question.count))

    def line(self, state: State | None = None) -> str | None:
        """A line that may well be legal, or None if only one side is standing."""
        state = state or self.fight.peek().state
        standing = [who for who in state.names if not state.get(who, "out")]
        if len({state.get(who, "side") for who in standing}) < 2:
            return None
        if self.common and self.random.random() < self.common:
            return self.common_line([quote(state.name(who)) for who in standing])
        is_due = state.turn in standing and self.random.random() < 0.8
        who = state.turn if state.turn and is_due else self.random.choice(standing)
        enemies = [each for each in standing if state.get(each, "side") != state.get(who, "side")]
        actions = [action for action in self.system.actions.values() if not action.is_common]
        weights = [3 if action.targets == "one" else 1 for action in actions]
        (action,) = self.random.choices(actions, weights)
        words = [] if action.by == "fight" else [quote(state.name(who))]
        words.append(action.name)
        if action.targets in ("one", "many"):
            words.append(quote(state.name(self.random.choice(enemies))))
        if action.text:
            words.append('"something"')
        for name, argument in action.arguments.items():
            values = _values(argument, [state.name(each) for each in standing])
            if values and self.random.random() < (0.3 if argument.default is None else 0.15):
                words.append(f"{name}={quote(self.random.choice(values))}")
        return " ".join(words)

    def common_line(self, names: Sequence[str]) -> str:
        """One of the lines that every system has, about some of these fighters."""
        pick, system = self.random.choice, self.system
        who = ",".join(self.random.sample(names, pick((1, 1, 2))))
        tested = list(system.tests.fields) if system.tests else []
        modifier = (
            f"{pick(list(system.sums))}{pick('+-')}={pick((1, 2, 10))}" if system.sums else ""
        )
        place = f"location={pick((*system.harm.locations, 37))}" if system.harm.locations else ""
        ignore = f"ignore={pick(system.harm.protections)}" if system.harm.protections else ""
        name = pick(("burning", "blessed", '"lost hand"', *system.conditions))
        ends = ["", "rounds=1", "rounds=d3", f"rounds=2 whose={pick(names)}"]
        ends += [f"until={pick(tested)}"] if tested else []
        does = ("", modifier, f"hurts=d3 {ignore}", "heals=2")
        lines = [
            f"hurt {who} {pick(('1', 'd6', '2d6'))} {pick(('', place, ignore, 'each=yes'))}",
            f"heal {who} {pick(('2', 'd6'))} {pick(('', f'by={pick(names)}'))}",
            f"condition {who} {name} {pick(ends)} {pick(does)}",
            f"condition {who} {name} {pick(ends[1:])} {pick(does)}",
            f"condition {who} {name} off",
            "next",
            f'ruling "Rule {pick("AB")}" {modifier} {pick(("", "if.side=red", "vs.side=red"))}',
            f'ruling "Rule {pick("AB")}" off',
        ]
        lines += [f"test {who} {pick(tested)} fail={name} rounds=1"] if tested else []
        return pick(lines)


def _values(argument: Argument[Any], names: Sequence[str]) -> Sequence[str]:
    if argument.entry.names_fighter:
        return names
    return ["1", "2", "3"] if isinstance(argument.kind, Number) else argument.kind.suggestions
