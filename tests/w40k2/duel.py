"""Two like models, to be altered one field at a time."""

from tests.support.games import Game

PLAIN = {"ws": 3, "s": 3, "t": 3, "i": 3}


def profile(changes=""):
    given = dict(pair.split("=") for pair in changes.split())
    return " ".join(f"{field}={value}" for field, value in (PLAIN | given).items())


def duel(ann="", bob="", options=""):
    return Game(f"""
        fight Duel rules=w40k2 {options}
        add Ann side=blue {profile(ann)}
        add Bob side=red {profile(bob)}
    """)


def scores(game):
    return game["Ann"]["score"], game["Bob"]["score"]


def hits(game):
    return game["Ann"]["hits"], game["Bob"]["hits"]


def landing(count):
    """A line in which Ann, at the same WS, makes so many hits."""
    return f"Ann attack Bob Ann.dice=3 Bob.dice=3 mod={count}"


def asked(game):
    """Who must roll, for which key, and how many dice."""
    return (*game.waiting, game.last.question.count)
