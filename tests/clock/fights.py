"""Small fights with round numbers. In `wfrp` the order is Ann, Bob, Cat."""

from combat_es.model.conditions import conditions
from tests.support.games import Game

PROFILE = "ws=40 bs=30 s=30 t=30 ag=30 w=10"


def wfrp(*more, options=""):
    game = Game(f"""
        fight Road rules=wfrp2 {options}
        add Ann side=party {PROFILE} initiative=50 offhand=shield armour=1
        add Bob side=foes {PROFILE} initiative=40
        add Cat side=foes {PROFILE} initiative=30
        start
        """)
    if more:
        game(*more)
    return game


def freeform(*more, options=""):
    game = Game(f"""
        fight Cave rules=freeform {options}
        add Lyra side=party hp=20 initiative=18
        add Goblin count=2 side=goblins hp=7 initiative=12
        """)
    if more:
        game(*more)
    return game


def id_of(game, name):
    return next(who for who, each in game.fight.chronicle.state.names.items() if each == name)


def time_left(game, name):
    state = game.fight.chronicle.state
    return {each.name: each.rounds for each in conditions(state, id_of(game, name))}
