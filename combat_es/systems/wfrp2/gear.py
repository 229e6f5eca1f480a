"""The weapons and armour that `gear=` takes. It is imported only when a line needs it."""

from combat_es.kit import Gear

_MELEE = {
    "hand weapon": Gear(
        "damage=sb", aliases=("sword", "axe", "hammer", "mace", "club", "cudgel", "pick")
    ),
    "dagger": Gear("damage=sb-3", aliases=("knife",)),
    "improvised": Gear("damage=sb-4"),
    "gauntlet": Gear("damage=sb-3 qualities=pummelling", aliases=("knuckle-duster",)),
    "great weapon": Gear(
        "damage=sb qualities=impact,slow two-handed=yes",
        aliases=("great axe", "great sword", "great hammer"),
    ),
    "halberd": Gear("damage=sb qualities=impact,slow two-handed=yes"),
    "halberd point": Gear("damage=sb qualities=fast two-handed=yes"),
    "quarter staff": Gear(
        "damage=sb-2 qualities=defensive,pummelling two-handed=yes", aliases=("staff",)
    ),
    "spear": Gear("damage=sb qualities=fast"),
    "flail": Gear("damage=sb+1 qualities=impact,tiring two-handed=yes"),
    "morning star": Gear("damage=sb qualities=impact,tiring"),
    "lance": Gear("damage=sb+1 qualities=fast,impact,tiring"),
    "demilance": Gear("damage=sb qualities=fast,impact,tiring"),
    "rapier": Gear("damage=sb-1 qualities=fast"),
    "foil": Gear("damage=sb-2 qualities=fast,precise"),
}

_OFF_HAND = {
    name: Gear(f"{fields} offhand={name.replace(' ', '-')}", off_hand=True)
    for name, fields in {
        "shield": "damage=sb-2 qualities=defensive",
        "buckler": "damage=sb-4 qualities=balanced,defensive,pummelling",
        "main gauche": "damage=sb-3 qualities=balanced,defensive",
        "sword-breaker": "damage=sb-3 qualities=balanced",
    }.items()
}

_GUN = "damage=4 reload=2-full qualities=impact,unreliable"
_REPEATER = "damage=4 shots=6 reload=6-full qualities=experimental"

_MISSILES = {
    "shortbow": Gear("damage=3 range=16/32 reload=half"),
    "bow": Gear("damage=3 range=24/48 reload=half"),
    "longbow": Gear("damage=3 range=30/60 reload=half qualities=armour-piercing"),
    "elfbow": Gear("damage=3 range=36/72 reload=half qualities=armour-piercing"),
    "crossbow": Gear("damage=4 range=30/60 reload=full"),
    "crossbow pistol": Gear("damage=2 range=8/16 reload=full"),
    "repeater crossbow": Gear("damage=2 range=16/32 shots=10 reload=4-full"),
    "pistol": Gear(f"{_GUN} range=8/16"),
    "firearm": Gear(f"{_GUN} range=24/48", aliases=("handgun",)),
    "Hochland long rifle": Gear(f"{_GUN} range=48/96"),
    "repeater pistol": Gear(f"{_REPEATER} range=8/16"),
    "repeater firearm": Gear(f"{_REPEATER} range=24/48"),
    "blunderbuss": Gear("damage=3 range=32 reload=3-full qualities=shrapnel"),
    "sling": Gear("damage=3 range=16/32 reload=half"),
    "staff sling": Gear("damage=4 range=24/48 reload=full"),
    "javelin": Gear("damage=sb-1 range=8/16 reload=half"),
    "thrown spear": Gear("damage=sb range=8 reload=half"),
    "throwing axe": Gear("damage=sb-2 range=8 reload=half", aliases=("throwing hammer",)),
    "throwing dagger": Gear("damage=sb-3 range=6/12 reload=half", aliases=("throwing star",)),
    "improvised missile": Gear("damage=sb-4 range=6 reload=half"),
    "bola": Gear("damage=1 range=8/16 reload=half qualities=snare"),
    "lasso": Gear("damage=0 range=8 reload=half qualities=snare,harmless"),
    "net": Gear("damage=0 range=4/8 reload=full qualities=snare,harmless"),
    "whip": Gear("damage=sb-4 range=6 reload=half qualities=fast,snare"),
}


def _armour(points: int, places: str, *aliases: str) -> Gear:
    return Gear(" ".join(f"armour-{each}+={points}" for each in places.split()), aliases=aliases)


_ALL = "head body arms legs"

_ARMOUR = {
    "leather skullcap": _armour(1, "head"),
    "leather jerkin": _armour(1, "body"),
    "leather jack": _armour(1, "body arms"),
    "leather leggings": _armour(1, "legs"),
    "full leather": _armour(1, _ALL, "full leather armour"),
    "mail coif": _armour(2, "head"),
    "mail shirt": _armour(2, "body"),
    "sleeved mail shirt": _armour(2, "body arms"),
    "mail coat": _armour(2, "body legs"),
    "sleeved mail coat": _armour(2, "body arms legs"),
    "mail leggings": _armour(2, "legs"),
    "full mail": _armour(3, _ALL, "full mail armour"),
    "helmet": _armour(2, "head", "plate helmet"),
    "breastplate": _armour(2, "body"),
    "plate bracers": _armour(2, "arms"),
    "plate leggings": _armour(2, "legs"),
    "full plate": _armour(5, _ALL, "full plate armour"),
}

GEAR = _MELEE | _OFF_HAND | _MISSILES | _ARMOUR

MELEE_WORDS = {
    *(name.split()[-1] for name, gear in _MELEE.items() for name in (name, *gear.aliases)),
    *("shield", "buckler", "gauche", "warhammer", "greatsword", "longsword", "maul", "scimitar"),
} - {"improvised", "knuckle-duster", "point", "spear", "star"}
"""Words that mark a weapon's name as that of a melee weapon. A spear may be thrown."""
