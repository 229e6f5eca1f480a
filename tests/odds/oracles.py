"""Two slow ways to the odds that share nothing with the fast one. Both use the live table."""

import heapq
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import count

from msgspec.structs import replace

from combat_es.engine.answer_policy import REPLAY
from combat_es.engine.decide import decide
from combat_es.language import parser
from combat_es.language.words import split
from combat_es.model.lines import Answer
from combat_es.model.sheet import sheets


class Player:
    """Plays a line from a game's present state with more and more answers, and stores nothing."""

    def __init__(self, game, line, choices):
        fight = game.fight.chronicle
        self._system, self._state, self._choices = game.fight.system, fight.state, choices
        self._given = parser.declaration(self._system, fight.state, fight.steps, 999, split(line))
        self.before = sheets(self._system.book, fight.state)

    def play(self, answers):
        """The step as far as the next die, and the answers with any choices made on the way."""
        while True:
            given = replace(self._given, answers=(*self._given.answers, *answers))
            step = decide(self._system, self._state, 999, given, REPLAY)
            if not (question := step.question) or question.kind == "roll":
                return step, answers
            wanted = self._choices.get(question.key)
            legal = {self._state.name(choice): choice for choice in question.choices}
            answers = (*answers, answer(question, legal.get(wanted, question.choices[-1])))

    def changes(self, step):
        """Each field that the step changed, as (fighter, field, value)."""
        state = self._state.copy()
        state.apply(step)
        return [
            (name, field, value)
            for name, fields in sheets(self._system.book, state).items()
            for field, value in fields.items()
            if value != self.before.get(name, {}).get(field) and field not in self._system.groups
        ]


def answer(question, value):
    """The line's own answers for this key are used up, or nothing would have been asked."""
    return Answer(question.key, str(value))


def brute_force(player, most_runs):
    """The chance of each change over every face of every die, and the chance that was not reached.

    The likeliest paths go first, so that an endless chain takes only what runs are left over.
    """
    by_effects, steps, order = defaultdict(Fraction), {}, count()
    paths = [(1, next(order), ())]
    for _ in range(most_runs):
        if not paths:
            break
        one_in, _, answers = heapq.heappop(paths)
        step, answers = player.play(answers)
        if question := step.question:
            for face in range(1, question.sides + 1):
                path = (*answers, answer(question, face))
                heapq.heappush(paths, (one_in * question.sides, next(order), path))
        else:
            effects = tuple(step.effects)
            by_effects[effects] += Fraction(1, one_in)
            steps[effects] = step
    chances = defaultdict(Fraction)
    for effects, chance in by_effects.items():
        for change in player.changes(steps[effects]):
            chances[change] += chance
    return dict(chances), 1 - sum(by_effects.values())


def seeded_play(player, plays):
    """The share of so many plays in which each change came about."""
    dice, seen = random.Random(1), Counter()
    for _ in range(plays):
        step, answers = player.play(())
        while question := step.question:
            faces = [dice.randint(1, question.sides) for _ in range(question.count)]
            step, answers = player.play((*answers, *(answer(question, face) for face in faces)))
        seen.update(player.changes(step))
    return {change: times / plays for change, times in seen.items()}


def changes_in(case, before):
    """A case's chances, in the form that the two oracles give."""
    return {
        (name, field, value): chance
        for name, fields in case.after.items()
        for field, chances in fields.items()
        for value, chance in chances.items()
        if value != before.get(name, {}).get(field)
    }
