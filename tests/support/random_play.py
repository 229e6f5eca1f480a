"""Seeded legal play in any system, from its ready-made fighters and its own list of actions."""

import random
from contextlib import suppress

from combat_es import Refused, installed
from combat_es.kit.kinds import Number
from combat_es.spelling import quote
from projections import working

TRIES = 60


def rule_systems():
    return ["deathzap", "inquisitor", "w40k-rpg", "w40k2", "wfrp2"]


class RandomPlay:
    """`fight` has `fighters` on two sides. With `vary`, its options are drawn at random too."""

    def __init__(self, log, rules, seed, fighters=4, vary=True):
        self.random = random.Random(seed)
        self.system = installed.system(rules)
        options = [
            f"{name}={self._spelled(self.random.choice(option.entry.readings))}"
            for name, option in self.system.options.items()
            if vary and not option.entry.housekeeping
        ]
        self.fight = log.start(f'fight "Random {rules} {seed}" rules={rules} {" ".join(options)}')
        self._added = 0
        for _ in range(fighters):
            self.add()
        if "start" in self.system.actions:
            self.record("start")

    def add(self):
        self._added += 1
        like = self.random.choice(sorted(self.system.ready_made))
        side = ("blue", "red")[self._added % 2]
        return self.record(f'add "Fighter {self._added}" like={like} side={side}')

    def play(self, steps):
        for _ in range(steps):
            self.step()
        return self.fight

    def step(self):
        """Record one whole step. When nobody can act, someone new arrives or the fallen get up."""
        for _ in range(TRIES):
            if line := self.line():
                with suppress(Refused):
                    return self.record(line)
        state = self.fight.chronicle.state
        fallen = [name for who, name in state.names.items() if state.get(who, "out")]
        if len(fallen) > 2:
            return self.record(f"remove {quote(fallen[0])}")
        return self.add()

    def record(self, line):
        """Record a line, and answer its questions one at a time."""
        step = self.fight.record(line, ask=True)
        while step.question:
            try:
                step = self.fight.answer(self.reply(step.question), ask=True)
            except Refused:
                self.fight.undo()
                raise
        return step

    def reply(self, question):
        if question.kind == "choice":
            return quote(self.random.choice(working.choices(self.fight.chronicle.state, question)))
        return ",".join(str(self.random.randint(1, question.sides)) for _ in range(question.count))

    def line(self):
        """A line that may well be legal, or None if only one side is standing."""
        state = self.fight.chronicle.state
        standing = [who for who in state.names if not state.get(who, "out")]
        if len({state.get(who, "side") for who in standing}) < 2:
            return None
        is_due = state.turn in standing and self.random.random() < 0.8
        who = state.turn if is_due else self.random.choice(standing)
        enemies = [each for each in standing if state.get(each, "side") != state.get(who, "side")]
        actions = list(self.system.actions.values())
        weights = [3 if action.targets == "one" else 1 for action in actions]
        (action,) = self.random.choices(actions, weights)
        words = [] if action.by == "fight" else [quote(state.name(who))]
        words.append(action.name)
        if action.targets in ("one", "many"):
            words.append(quote(state.name(self.random.choice(enemies))))
        if action.text:
            words.append('"something"')
        for name, argument in action.arguments.items():
            values = self._values(argument, [state.name(each) for each in standing])
            if values and self.random.random() < (0.3 if argument.default is None else 0.15):
                words.append(f"{name}={quote(self.random.choice(values))}")
        return " ".join(words)

    @staticmethod
    def _values(argument, names):
        if argument.entry.names_fighter:
            return names
        return ["1", "2", "3"] if isinstance(argument.kind, Number) else argument.kind.suggestions

    @staticmethod
    def _spelled(value):
        return ("no", "yes")[value] if isinstance(value, bool) else value
