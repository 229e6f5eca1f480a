"""Two plain fighters, with WS 60 and two dice set aside each. It is Ann's turn, with 3 actions.

S 50 gives no bonus and a knockback value of 5. T 100 gives a base injury value of 10, a system
shock value of 20 and a consciousness of 50.
"""

from tests.support.games import Game

PLAIN = {"ws": 60, "s": 50, "t": 100, "speed": 5, "aside": 2}

ANN_WINS = "Ann initiate Bob Ann.init=90 Bob.init=10"
BOB_WINS = "Ann initiate Bob Ann.init=10 Bob.init=90"
MISS = "defence=none hit=90"


def profile(extra):
    given = {pair.partition("=")[0] for pair in extra.split()}
    return " ".join(f"{k}={v}" for k, v in PLAIN.items() if k not in given) + f" {extra}"


def duel(ann="", bob="", options=""):
    return Game(f"""
        fight Duel rules=inquisitor {options}
        add Ann side=blue {profile(ann)}
        add Bob side=red {profile(bob)}
        add Cat side=red {profile("")}
        Ann turn aside=2 actions=6,6,6
    """)


def pressing(ann="", bob="", options=""):
    """A duel in which Ann holds the initiative, and has spent nothing on it."""
    game = duel(ann, bob, options)
    game("set Ann has-initiative=yes")
    return game


def offered(game):
    return game.last.question.choices


def points(game, name):
    return game[name]["actions"], game[name]["aside"]


def options_read(game):
    return {name for resolved in game.last.resolutions for name in resolved.options}


def notes(game):
    """The working of each term in the last step, by its label."""
    sums = [
        total
        for resolved in game.last.resolutions
        for total in (*resolved.sums, *(check.needed for check in resolved.checks))
    ]
    return {term.label: term.note for total in sums for term in total.terms}
