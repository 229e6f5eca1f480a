"""The spells that need no numbers on the line: a few listed ones, and those on a caster's sheet."""

import re
from typing import NamedTuple

from combat_es.kit import Rule
from combat_es.kit.labels import items, skeleton
from combat_es.systems.wfrp2.fighter import Character

OWN_SPELLS = Rule(
    "own-spells",
    "A caster's `spells` may give a Casting Number, and a magic missile's Damage, as in "
    'spells="fire ball, doze (6), sparks (8/2)". Those need no number= or missile= either.',
    "program",
)
KNOWN_SPELLS = Rule(
    "known-spells",
    "These need no number= or missile=: magic dart (6; Damage 3), fires of U'Zhul (6; Damage 4), "
    "lightning bolt (10; Damage 5) and fire ball (12; Magic hits of Damage 3).",
    "base",
)


class Spell(NamedTuple):
    """A Casting Number, and a magic missile's Damage. A `volley` has Magic hits."""

    number: int | None = None
    missile: int | None = None
    volley: bool = False


SPELLS = {
    "magic dart": Spell(6, 3),
    "fires of U'Zhul": Spell(6, 4),
    "lightning bolt": Spell(10, 5),
    "fire ball": Spell(12, 3, volley=True),
}


def spells_of(who: Character) -> dict[str, Spell]:
    """The spells on a caster's sheet, by name."""
    found = {}
    for item in items(who.spells or ""):
        if given := re.fullmatch(r"(.+?) ?\(([1-9]\d{0,3})(?: ?/ ?(\d{1,4}))?\)", item):
            found[given[1]] = Spell(int(given[2]), int(given[3]) if given[3] else None)
        else:
            found[item] = _find(item, SPELLS)
    return found


def spell_named(who: Character, name: str) -> Spell:
    """The caster's own spell of that name, or else the listed one, or else one with no numbers."""
    own = _find(name, spells_of(who))
    return own if own.number else _find(name, SPELLS)


def _find(name: str, spells: dict[str, Spell]) -> Spell:
    return next((s for each, s in spells.items() if skeleton(each) == skeleton(name)), Spell())
