"""Warhammer Fantasy Roleplay, 2nd edition."""

from collections.abc import Mapping

from combat_es.kit import Gear, System, turns
from combat_es.systems.wfrp2 import (
    attacks,
    casting,
    checks,
    conditions,
    critical_summaries,
    criticals,
    death,
    defence,
    fear,
    fortune,
    hands,
    healing,
    hitting,
    hooks,
    minor_actions,
    missiles,
    movement,
    qualities,
    special_blows,
    spells,
    stances,
    sums,
    talents,
    turn,
    weapons,
    wounding,
)
from combat_es.systems.wfrp2.character_phrases import PHRASES
from combat_es.systems.wfrp2.fighter import Character
from combat_es.systems.wfrp2.options import WfrpOptions


def _gear() -> Mapping[str, Gear]:
    from combat_es.systems.wfrp2.gear import GEAR

    return GEAR


SYSTEM = System(
    "wfrp2",
    "Warhammer Fantasy Roleplay, 2nd edition",
    credit="Warhammer Fantasy Roleplay is by Games Workshop; its 2nd edition was designed by "
    "Green Ronin for Black Industries. This is unofficial.",
    version=2,
    fighter=Character,
    options=WfrpOptions,
    parts=[
        turns,
        turn,
        attacks,
        stances,
        movement,
        minor_actions,
        missiles,
        casting,
        spells,
        fear,
        healing,
        special_blows,
        fortune,
        checks,
        sums,
        conditions,
        qualities,
        hitting,
        defence,
        weapons,
        wounding,
        criticals,
        critical_summaries,
        death,
        hands,
        talents,
    ],
    phrases=PHRASES,
    terms_have_owners=True,
    health="wounds",
    arrive=hooks.arrive,
    arrival_keys=[turns.INIT],
    adjust=hooks.adjust,
    settle=fear.end_when_cause_is_gone,
    turn_keys=[death.BLOOD_LOSS],
    schedule=turn.ORDER,
    harm=wounding.Wounds(),
    tests=fear.CALLED_TESTS,
    tactics=f"{__name__}.tactics:TACTICS",
    strict=True,
    gear=_gear,
    instead={"round": "A round begins by itself, when the last fighter has had a turn."},
    ready_made={
        "sellsword": "ws=42 bs=30 s=38 t=37 ag=33 w=13 armour=2 weapon=sword offhand=shield "
        "skills=dodge-blow fortune=2 fate=2",
        "poacher": "ws=29 bs=43 s=30 t=32 ag=41 w=11 armour-body=1 weapon=bow damage=3 "
        "knife.damage=sb-3 fortune=2 fate=2",
        "cutthroat": "ws=33 bs=27 s=32 t=31 ag=35 w=10 armour-body=1 weapon=cudgel",
        "sneak": "ws=24 bs=31 s=27 t=28 ag=29 w=7 weapon=spear qualities=fast sling.damage=3",
        "brute": "ws=36 bs=18 s=47 t=46 ag=21 a=2 w=19 weapon=maul qualities=impact,slow",
    },
)
