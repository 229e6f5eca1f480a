"""Which of our own readings `why` gives for a step."""

from projections.explanation import explain


def readings(game):
    fight = game.fight.chronicle
    cited = (rule.id for rule in explain(fight.book, fight.state, game.last).rules)
    return {id for id in cited if fight.book.rules[id].origin == "reading"}
