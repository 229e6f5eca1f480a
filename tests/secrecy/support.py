"""What the players are shown, as text that can be searched and compared."""

import json

from projections import account, board
from projections.json import step as step_json
from projections.secrecy import for_players
from projections.text import render
from tests.support.random_play import RandomPlay


def seen(game):
    return for_players(game.fight.chronicle)


def sheet(game, name):
    return seen(game).summary()["fighters"][name]


def told(fight):
    """The replay and the board, as text and as JSON, without times."""
    parts = [*board.lines(fight), json.dumps(fight.summary())]
    for step, state in fight.walk():
        parts += account.lines(account.account(fight.book, state, step))
        parts.append(
            json.dumps(step_json.data(account.account(fight.book, state, step)) | {"at": None})
        )
    return "\n".join(map(render, parts))


class SecretPlay(RandomPlay):
    """Random play in which the red side's profiles are hidden. `extra` adds to their lines."""

    def __init__(self, log, rules, seed, extra=lambda system, like: ""):
        self._extra = extra
        super().__init__(log, rules, seed)

    def add_line(self):
        like = self.random.choice(sorted(self.system.ready_made))
        side = f"red secret=yes {self._extra(self.system, like)}" if self._added % 2 else "blue"
        return f'add "Fighter {self._added}" like={like} side={side}'
