"""Which of our own readings `why` gives for a step."""

from projections import View


def readings(game):
    fight = game.fight.chronicle
    cited = View(game.fight).why("last").rules
    return {id for id in cited if fight.book.rules[id].origin == "reading"}
