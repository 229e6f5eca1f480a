"""Fights that the tests of simulation share."""

from math import sqrt

from combat_es import Runs, installed
from projections import View
from tests.support.games import Game

DUEL = """
fight Duel rules=wfrp2 fury=off kills-at=1
add Ann side=party ws=50 s=50 t=0 ag=30 w=1 initiative=20 tactics=attack
add Gor side=herd ws=30 s=50 t=0 ag=30 w=1 initiative=10 tactics=attack
start
"""
"""Any hit kills, and Ann strikes first."""

ANN_WINS = 0.5 / (1 - 0.5 * 0.7)

SYSTEMS = ("wfrp2", "w40k-rpg", "w40k2", "inquisitor", "deathzap")


def melee(rules, options=""):
    """Every ready-made fighter of a system, in two sides."""
    profiles = installed.system(rules).ready_made.items()
    added = (f"add {name} side={'ab'[n % 2]} {fields}" for n, (name, fields) in enumerate(profiles))
    return Game("\n".join((f"fight Melee rules={rules} {options}", *added)))


def simulated(game, runs=200, **how):
    """The cases of a simulation in this process."""
    settings = {name: how.pop(name) for name in ("seed", "most_rounds") if name in how}
    return View(game.fight).simulate(runs=Runs(runs, jobs=1, **settings), **how).cases


def is_near(share, chance, runs):
    """Whether a share of the runs is within four standard errors of a chance."""
    return abs(share - chance) <= 4 * sqrt(chance * (1 - chance) / runs)
