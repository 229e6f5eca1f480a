"""Any mix of work and going back agrees with a model that simply keeps whole copies."""

import random

import pytest

from combat_es import Changes, Refused
from tests.support.games import Game


class Model:
    """A timeline is a list of (step, amount). `past` holds the one before each piece of work."""

    def __init__(self):
        self.now, self.past, self.future, self.next = [], [], [], 2

    def work(self, timeline):
        self.past.append(self.now)
        self.now, self.future = timeline, []

    def fresh(self, amount):
        self.next += 1
        return self.next - 1, amount

    def undo(self):
        self.future.append((self.now, list(self.past)))
        self.now = self.past.pop()

    def redo(self):
        self.now, self.past = self.future.pop()

    def rewind(self, length):
        """What was cut never comes back by an undo, and work that only touched it is gone."""
        self.future.append((self.now, list(self.past)))
        cut, last = {step for step, _ in self.now[length:]}, self.now[length - 1][0]
        versions = []
        for timeline in (*self.past, self.now):
            kept = []
            for step, amount in timeline:
                if step in cut:
                    break
                kept.append((step, amount))
                if step == last:
                    break
            if not versions or kept != versions[-1]:
                versions.append(kept)
        *self.past, self.now = versions


def act(chance, game, model):
    fight, amount = game.fight, chance.randrange(1, 10**6)
    line, now = f"set Tally n+={amount}", model.now
    place = chance.randrange(len(now)) if now else None
    match chance.choice(
        ["record"] * 3 + ["undo", "undo", "redo", "rewind", "change", "drop", "insert"]
    ):
        case "record":
            fight.record(line)
            model.work([*now, model.fresh(amount)])
        case "undo" if model.past:
            fight.undo()
            model.undo()
        case "redo" if model.future:
            fight.redo()
            model.redo()
        case "redo":
            with pytest.raises(Refused):
                fight.redo()
        case "rewind" if now and place < len(now) - 1:
            fight.rewind(now[place][0])
            model.rewind(place + 1)
        case "change" if now:
            fight.amend(fight.whatif(Changes(replace=[(now[place][0], line)])))
            model.work([*now[:place], (now[place][0], amount), *now[place + 1 :]])
        case "drop" if now:
            fight.amend(fight.whatif(Changes(drop=[now[place][0]])))
            model.work([*now[:place], *now[place + 1 :]])
        case "insert" if now:
            fight.amend(fight.whatif(Changes(insert=[(now[place][0], line)])))
            model.work([*now[:place], model.fresh(amount), *now[place:]])


@pytest.mark.parametrize("seed", range(60))
def test_the_timeline_agrees_with_the_model(seed):
    chance, model = random.Random(seed), Model()
    game = Game("fight Model rules=freeform\nadd Tally n=0")
    for _ in range(50):
        act(chance, game, model)
        steps = game.fight.chronicle.steps[2:]
        assert [(step.number, step.line.edits[0].value) for step in steps] == model.now
        assert game["Tally"]["n"] == sum(amount for _, amount in model.now)
    assert game.log.fight().chronicle.steps == game.fight.chronicle.steps
