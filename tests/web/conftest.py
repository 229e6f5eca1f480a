from itertools import count

import pytest

from combat_es import open_log
from tests.store.conftest import location, new_database, new_location
from tests.stories.conftest import browser
from tests.web.serving import Server

__all__ = ["browser", "location", "new_database", "new_location"]

CAST = """
add Ann side=party ws=40 s=30 t=30 ag=30 w=12
add Bo side=party ws=35 s=30 t=30 ag=30 w=10
add Orc side=foes ws=30 s=40 t=40 ag=20 w=8
"""
STARTED = CAST + "start Ann.init=9 Bo.init=5 Orc.init=1"
_numbers = count(1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for a module. Each test starts a fight of its own, which is then the latest."""
    with Server(tmp_path_factory.mktemp("served") / "combat.db") as running:
        yield running


def begin(server, script=STARTED, rules="wfrp2"):
    """Start a fight from outside the server, as the terminal does, and return its id."""
    with open_log(server.log) as log:
        ran = log.run(f'fight "Fight {next(_numbers)}" rules={rules}\n{script}')
        return str(ran[0].fight.id)


def stored(server):
    """The latest fight, read from the log itself."""
    with open_log(server.log) as log:
        return log.fight().chronicle
