"""Close combat and shooting in the 2nd edition of Warhammer 40,000."""

from collections.abc import Mapping

from combat_es.kit import Gear, System
from combat_es.systems.w40k2 import (
    checks,
    fighting,
    hooks,
    morale,
    moves,
    parrying,
    qualities,
    rounds,
    scoring,
    sharing,
    shooting,
    sums,
    volleys,
    weapons,
    wounding,
)
from combat_es.systems.w40k2.model import Model
from combat_es.systems.w40k2.options import W40k2Options
from combat_es.systems.w40k2.phrases import PHRASES
from combat_es.systems.w40k2.shooting_phrases import SHOOTING_PHRASES


def _gear() -> Mapping[str, Gear]:
    from combat_es.systems.w40k2.gear import GEAR

    return GEAR


SYSTEM = System(
    "w40k2",
    "Close combat and shooting in Warhammer 40,000, 2nd edition",
    credit="Warhammer 40,000 is by Games Workshop. These rules follow a player's read-through of "
    "its 2nd edition. This is unofficial.",
    version=2,
    fighter=Model,
    options=W40k2Options,
    parts=[
        fighting,
        shooting,
        volleys,
        sharing,
        moves,
        rounds,
        checks,
        morale,
        sums,
        scoring,
        parrying,
        weapons,
        wounding,
        qualities,
    ],
    phrases=PHRASES | SHOOTING_PHRASES,
    gear=_gear,
    terms_have_owners=True,
    health="wounds",
    arrive=hooks.arrive,
    adjust=hooks.adjust,
    settle=rounds.settle,
    tests=checks.TESTS,
    tactics=f"{__name__}.tactics:TACTICS",
    strict=True,
    instead={"start": "Just record the first `attack` or `volley`."},
    ready_made={
        "trooper": "ws=3 s=3 t=3 i=3 save=6+",
        "duellist": "ws=5 s=3 t=3 i=6 a=2 save=5+ two-weapons=yes parries=2 "
        "weapon=sabre weapon-s=4 weapon-save=-1",
        "bruiser": "ws=3 s=5 t=5 i=2 a=2 w=3 weapon=drill weapon-s=4 weapon-save=-3",
        "gunner": "ws=4 s=4 t=4 i=4 save=3+ encumbered=yes",
        "rifleman": "ws=3 bs=3 s=3 t=3 i=3 ld=7 save=6+ weapon=autorifle weapon-s=3 "
        "weapon-range=12/24 weapon-to-hit=1/0 sustained=1",
        "ironclad": "ws=5 s=4 t=4 i=4 w=2 save=3+/2d6 parries=1 "
        "weapon=hammer weapon-s=7 weapon-save=-4 weapon-damage=d3",
    },
)
