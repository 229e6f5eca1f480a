"""Replay pages that several tests read."""

from functools import cache

from combat_es.model.revision import Changes
from projections.export import Export, format_named
from tests.stories.telling import exported
from tests.support.games import Game

DUEL = """
fight Duel rules=wfrp2
add Kurt side=party ws=45 s=42 t=40 ag=35 w=14 initiative=41
add Orc side=orcs ws=35 s=35 t=45 ag=25 w=12 initiative=30
start
note Rain
Kurt attack Orc hit=90
Kurt pass
Orc attack Kurt hit=37 defence=none damage=5
Orc pass
"""
ARCHERS = """
fight Archers rules=wfrp2
add "Goblin Archer" count=8 side=goblins ws=25 s=30 t=30 ag=25 w=8 initiative=20
add Kurt side=party ws=45 s=42 t=40 ag=35 w=14 initiative=41
start
set "Goblin Archer 8" wounds=1
"""


@cache
def fixture(name, detail="story"):
    return exported(Game.fixture(name).fight, "html", detail)


@cache
def evening():
    fights = [Game.fixture(name).fight.chronicle for name in ("the-ferry", "landing-pad")]
    return b"".join(format_named("html").write(Export(fights, title="An evening"))).decode()


@cache
def archers():
    return exported(Game(ARCHERS).fight, "html")


@cache
def amended():
    fight = Game(DUEL).fight
    fight.amend(fight.whatif(Changes(("2:ws=38",), drop=(4,), replace=((6, "Kurt aim"),))))
    return exported(fight, "html")
