"""House close-combat rules for Inquisitor."""

from combat_es.kit import System
from combat_es.systems.inquisitor import (
    blows,
    checks,
    defences,
    disarming,
    exchange,
    initiative,
    injury,
    knockback,
    minor_actions,
    modifiers,
    points,
    referee,
    shooting,
    stances,
    sums,
    turn,
)
from combat_es.systems.inquisitor.fighter import Character
from combat_es.systems.inquisitor.options import InquisitorOptions
from combat_es.systems.inquisitor.phrases import PHRASES

SYSTEM = System(
    "inquisitor",
    "House close-combat rules for Inquisitor",
    credit="Inquisitor is by Games Workshop. These close-combat rules are one gaming group's, "
    "posted to the Inquisitor community with ideas from other house rules. This is unofficial.",
    version=2,
    fighter=Character,
    options=InquisitorOptions,
    parts=[
        turn,
        exchange,
        stances,
        minor_actions,
        shooting,
        points,
        initiative,
        referee,
        checks,
        sums,
        modifiers,
        blows,
        defences,
        disarming,
        injury,
        knockback,
    ],
    phrases=PHRASES | shooting.PHRASES,
    terms_have_owners=True,
    health="injury",
    arrive=referee.arrive,
    adjust=referee.adjust,
    schedule=turn.AnyOrder(),
    harm=injury.Injury(),
    tests=checks.CALLED_TESTS,
    tactics=f"{__name__}.tactics:TACTICS",
    strict=True,
    instead={
        "aim": 'Record `other "aims"`, and give the bonus as mod= on `shoot`.',
        "start": "Begin with FIGHTER turn.",
        "round": "A fighter's second `turn` begins the next round.",
        "charge": "`initiate` close combat.",
    },
    ready_made={
        "swordmaster": "ws=78 s=58 t=60 speed=5 weapon=sword reach=3 parry-penalty=10 damage=2d6 "
        "armour=2 armour-head=0 skills=feint,swift-footwork,stances",
        "bodyguard": "ws=64 s=66 t=68 speed=4 weapon=maul reach=2 parry-penalty=20 damage=2d6+1 "
        "armour=4 armour-head=2 skills=always-alert,stance-defensive,stance-rooted",
        "cutpurse": "ws=55 s=46 t=48 speed=4 weapon=knife reach=1 parry-penalty=25 damage=d6+1 "
        "skills=feint,always-alert,stance-deceptive",
        "zealot": "ws=48 s=52 t=54 speed=3 weapon=flail reach=3 parry-penalty=35 damage=2d6 "
        "knife.reach=1 knife.parry-penalty=25 skills=stance-aggressive",
        "gunslinger": "ws=50 bs=72 s=52 t=56 i=64 weapon=revolver damage=2d6+3 armour=3 "
        "armour-head=0 knife.reach=1 knife.parry-penalty=25 tactics=shoot",
        "pit-brute": "ws=52 s=88 t=84 speed=2 weapon=glaive reach=4 parry-penalty=25 damage=2d10 "
        "hands=2 armour-chest=3",
    },
)
