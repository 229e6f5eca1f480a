"""Close combat in the 2nd edition of Warhammer 40,000."""

from combat_es.kit import System
from combat_es.systems.w40k2 import (
    checks,
    fighting,
    moves,
    parrying,
    rounds,
    scoring,
    sums,
    weapons,
    wounding,
)
from combat_es.systems.w40k2.model import Model
from combat_es.systems.w40k2.options import W40k2Options
from combat_es.systems.w40k2.phrases import PHRASES

SYSTEM = System(
    "w40k2",
    "Close combat in Warhammer 40,000, 2nd edition",
    credit="Warhammer 40,000 is by Games Workshop. These rules follow a player's read-through of "
    "its 2nd edition. This is unofficial.",
    version=2,
    fighter=Model,
    options=W40k2Options,
    parts=[fighting, moves, rounds, checks, sums, scoring, parrying, weapons, wounding],
    phrases=PHRASES,
    terms_have_owners=True,
    health="wounds",
    arrive=wounding.arrive,
    adjust=wounding.adjust,
    settle=rounds.settle,
    tests=checks.TESTS,
    tactics=f"{__name__}.tactics:TACTICS",
    strict=True,
    instead={"start": "Just record the first `attack`.", "charge": "`attack` with charge=yes."},
    ready_made={
        "trooper": "ws=3 s=3 t=3 i=3 save=6+",
        "duellist": "ws=5 s=3 t=3 i=6 a=2 save=5+ two-weapons=yes parries=2 "
        "weapon=sabre weapon-s=4 weapon-save=-1",
        "bruiser": "ws=3 s=5 t=5 i=2 a=2 w=3 weapon=drill weapon-s=4 weapon-save=-3",
        "gunner": "ws=4 s=4 t=4 i=4 save=3+ encumbered=yes",
        "ironclad": "ws=5 s=4 t=4 i=4 w=2 save=3+/2d6 parries=1 "
        "weapon=hammer weapon-s=7 weapon-save=-4 weapon-damage=d3",
    },
)
