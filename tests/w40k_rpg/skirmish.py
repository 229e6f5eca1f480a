"""Small fights between fighters whose numbers are easy to work with."""

from tests.support.games import Game

PROFILE = {
    "ws": 40,
    "bs": 40,
    "s": 30,
    "t": 30,
    "ag": 50,
    "wp": 40,
    "w": 30,
    "range": 100,
    "damage": "d10+3",
    "melee-damage": "d10",
    "rof": "S/3/10",
}
"""A hit costs what its die shows, in melee or from the gun, and nobody tires or outranges."""

BLUE = ("Ana", "Brann", "Cato", "Dara")

BODY, HEAD, RIGHT_ARM, LEFT_ARM, RIGHT_LEG, LEFT_LEG = 5, 1, 2, 3, 8, 9
"""Rolls to hit that land there: 05 swapped is 50, and so on."""


def add(name, fields=""):
    given = dict(pair.split("=") for pair in fields.split())
    side = {"side": "blue" if name in BLUE else "red"}
    return f"add {name} " + " ".join(f"{k}={v}" for k, v in (side | PROFILE | given).items())


def muster(options="", **fighters):
    """Ana and Ork unless others are named, each with the fields given. They act in that order."""
    if fighters.keys() <= {"Ana", "Ork"}:
        fighters = {"Ana": "", "Ork": ""} | fighters
    game = Game(f"fight Test rules=w40k-rpg {options}")
    for place, (name, fields) in enumerate(fighters.items()):
        game(add(name, f"initiative={20 - place} {fields}"))
    return game


def skirmish(options="", **fighters):
    """The same, started, with nobody taking an opening shot."""
    game = muster(options, **fighters)
    game("start opening=none,none,none")
    return game


def melee(options="", **fighters):
    game = skirmish(options, **fighters)
    game("set Ana ranges.Ork=engaged")
    return game


def lost(game, name):
    return game[name]["w"] - game[name]["wounds"]


def details(game, name, rule="damage"):
    """One detail of each of the last step's resolutions under a rule."""
    return [r.details[name] for r in game.last.resolutions if r.rule == rule and name in r.details]


def warnings(game):
    """The rules that warned in the last step."""
    return [event.rule for event in game.last.happenings if getattr(event, "warning", "")]
