"""The Warhammer 40,000 roleplaying games, with narrative ranges in place of measured movement."""

from combat_es.kit import System, turns
from combat_es.systems.w40k_rpg import (
    afflictions,
    ammunition,
    attacks,
    blast,
    checks,
    conditions,
    damage,
    death,
    defence,
    exertion,
    fate,
    hitting,
    hooks,
    last_chance,
    melee,
    minor_actions,
    movement,
    opening,
    overwatch,
    pinning,
    places,
    protection,
    qualities,
    readying,
    shooting,
    sums,
    turn,
    wounding,
)
from combat_es.systems.w40k_rpg.fighter import Character
from combat_es.systems.w40k_rpg.options import RpgOptions
from combat_es.systems.w40k_rpg.phrases import PHRASES
from combat_es.systems.w40k_rpg.weapon_phrases import WEAPON_PHRASES

SYSTEM = System(
    "w40k-rpg",
    "The Warhammer 40,000 roleplaying games, with narrative ranges",
    version=2,
    credit="Dark Heresy, Rogue Trader, Deathwatch, Black Crusade and Only War are set in Games "
    "Workshop's Warhammer 40,000, and were published by Black Industries and Fantasy Flight "
    'Games. The narrative ranges are house rules from the blog "What Do I Know?", after 13th Age. '
    "This is unofficial.",
    fighter=Character,
    options=RpgOptions,
    parts=[
        opening,
        turn,
        turns.TIES,
        turns.TURNS,
        turns.SURPRISE,
        places,
        movement,
        exertion,
        attacks,
        readying,
        melee,
        overwatch,
        minor_actions,
        fate,
        checks,
        sums,
        turns.INITIATIVE_SUM,
        shooting,
        hitting,
        defence,
        blast,
        ammunition,
        damage,
        protection,
        wounding,
        death,
        last_chance,
        pinning,
        conditions,
        qualities,
        afflictions,
    ],
    phrases=PHRASES | WEAPON_PHRASES,
    terms_have_owners=True,
    health="wounds",
    arrive=hooks.arrive,
    arrival_keys=hooks.ARRIVAL_KEYS,
    adjust=hooks.adjust,
    settle=pinning.free_the_engaged,
    schedule=turn.ORDER,
    turn_keys=[pinning.PINNING, conditions.BLEED, conditions.TOXIN],
    harm=wounding.Wounds(),
    tests=checks.CALLED_TESTS,
    tactics=f"{__name__}.tactics:TACTICS",
    strict=True,
    instead={
        "round": "A round begins by itself, when the last fighter has had a turn.",
    },
    ready_made={
        "trooper": "ws=33 bs=37 s=34 t=36 ag=32 wp=31 w=12 armour=4 weapon=rifle range=100 "
        "damage=d10+3 rof=S/3/- melee-damage=d10",
        "gunner": "ws=29 bs=35 s=41 t=40 ag=26 wp=34 w=14 armour=3 weapon=machine-gun range=120 "
        "damage=d10+4 pen=2 rof=S/4/8 melee-damage=d5+1",
        "grenadier": "ws=31 bs=39 s=33 t=35 ag=36 wp=33 w=11 armour=3 weapon=launcher range=50 "
        "damage=2d10 blast=2 rof=S/2/- melee-damage=d5+1",
        "ganger": "ws=30 bs=28 s=31 t=29 ag=52 wp=24 w=9 armour-body=2 weapon=pistol range=15 "
        "damage=d10+2 rof=S/2/5 melee-damage=d5+2",
        "champion": "ws=48 bs=45 s=42 t=41 ag=38 wp=44 w=16 fate=2 armour=5 field=30 "
        "weapon=storm-gun range=80 damage=d10+4 damage-type=explosive pen=3 rof=S/2/4 clip=24 "
        "melee-damage=d10+2 melee-damage-type=rending qualities=tearing,storm,shocking",
        "brute": "ws=44 bs=21 s=52 t=47 ag=28 wp=27 w=18 armour=2 weapon=scattergun range=25 "
        "damage=d10+4 rof=S/2/- melee-damage=d10+3 melee-pen=2",
    },
)
