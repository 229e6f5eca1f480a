"""Seeded legal play in any system, from its ready-made fighters and its own list of actions."""

import random
from contextlib import suppress

from combat_es import Refused, installed
from combat_es.kit.kinds import Number
from combat_es.spelling import quote
from projections.wording import questions

TRIES = 60


def rule_systems():
    return ["deathzap", "inquisitor", "w40k-rpg", "w40k2", "wfrp2"]


class RandomPlay:
    """`fight` has `fighters` on two sides. With `vary`, its options are drawn at random too.

    That share of the lines are `common` ones: hurt, heal, test, condition, next and rulings.
    """

    def __init__(self, log, rules, seed, fighters=4, vary=True, common=0.0):
        self.common = common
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
            return quote(
                self.random.choice(questions.choices(self.fight.chronicle.state, question))
            )
        return ",".join(str(self.random.randint(1, question.sides)) for _ in range(question.count))

    def line(self):
        """A line that may well be legal, or None if only one side is standing."""
        state = self.fight.chronicle.state
        standing = [who for who in state.names if not state.get(who, "out")]
        if len({state.get(who, "side") for who in standing}) < 2:
            return None
        if self.common and self.random.random() < self.common:
            return self.common_line([quote(state.name(who)) for who in standing])
        is_due = state.turn in standing and self.random.random() < 0.8
        who = state.turn if is_due else self.random.choice(standing)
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
            values = self._values(argument, [state.name(each) for each in standing])
            if values and self.random.random() < (0.3 if argument.default is None else 0.15):
                words.append(f"{name}={quote(self.random.choice(values))}")
        return " ".join(words)

    def common_line(self, names):
        pick, system = self.random.choice, self.system
        who = ",".join(self.random.sample(names, pick((1, 1, 2))))
        tested = list(system.tests.fields) if system.tests else []
        modifier = f"{pick(list(system.sums))}{pick('+-')}={pick((1, 2, 10))}"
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

    @staticmethod
    def _values(argument, names):
        if argument.entry.names_fighter:
            return names
        return ["1", "2", "3"] if isinstance(argument.kind, Number) else argument.kind.suggestions

    @staticmethod
    def _spelled(value):
        return ("no", "yes")[value] if isinstance(value, bool) else value
