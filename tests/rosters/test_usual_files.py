"""Files as people have them, each giving the fighters that the same `add` lines would."""

import pytest

from tests.rosters.support import FILES, added, loaded
from tests.support.games import FIXTURES, Game

ULLA = "add Ulla ws=44 s=52 t=33 ag=37 w=12"
PROFILE = f"{ULLA} bs=40 int=28 wp=31 fel=29 a=1 sb=5 tb=3 m=4 mag=0 ip=0 fate=2"

CASES = {
    "standard-profile.csv": ("wfrp2", PROFILE),
    "pasted-wfrp-block.txt": ("wfrp2", PROFILE),
    "strike-bonus.csv": ("wfrp2", "add Ogre ws=36 s=52 t=44 ag=21 w=20 sb=6 tb=6"),
    "skills-column.csv": ("wfrp2", f"{ULLA} skills=dodge-blow,gossip,swim"),
    "armour-points-text.csv": (
        "wfrp2",
        f"{ULLA} armour-head=0 armour-arms=1 armour-body=3 armour-legs=0",
    ),
    "sideways-sheet.csv": (
        "wfrp2",
        "add Ulla ws=44 s=52 t=33 w=12\nadd Pieter ws=35 s=31 t=35 w=11",
    ),
    "name-header.csv": ("freeform", "add Ulla health=31\nadd Pieter health=27"),
    "40k2-profile-line.txt": ("w40k2", 'add "Void Reaver" m=4 ws=4 bs=3 s=4 t=4 w=1 i=3 a=1 ld=7'),
    "catalogue.cat": ("w40k2", 'add "Void Reaver" ws=4 s=4 t=4'),
    "actor.json": ("w40k-rpg", "add Hulk ws=33 t=42 w=20"),
}

PARTY = """
add Gunnar side=party pronouns=he ws=52 bs=24 s=44 t=48 ag=28 int=25 wp=46 fel=18 a=2 w=15 m=3 \
mag=0 fate=2 fortune=2 armour-body=1 weapon="great axe" qualities=impact,slow \
skills=dodge-blow,intimidate talents=strike-mighty-blow,strike-to-injure
add Isolde side=party pronouns=she ws=51 bs=42 s=36 t=37 ag=49 int=35 wp=38 fel=40 a=2 w=14 m=4 \
mag=0 fate=3 fortune=3 armour-body=1 armour-arms=1 weapon=rapier damage=sb-1 qualities=fast \
offhand=main-gauche skills=dodge-blow,gossip talents=lightning-parry,quick-draw
add "Brother Anselm" side=party pronouns=he ws=43 bs=30 s=39 t=41 ag=31 int=36 wp=48 fel=42 a=1 \
w=14 m=4 mag=1 fate=2 fortune=2 armour=3 armour-legs=1 weapon=warhammer qualities=pummelling \
offhand=shield skills=heal talents=strike-to-stun
add Elsbeth side=party pronouns=she ws=29 bs=31 s=28 t=33 ag=38 int=52 wp=55 fel=36 a=1 w=12 m=4 \
mag=2 fate=3 fortune=3 weapon="quarter staff" damage=sb-2 qualities=defensive,pummelling \
skills=channelling talents="Arcane Lore (Fire)"
"""


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("is_named", [True, False])
def test_a_file_gives_its_fighters_with_no_warning_whatever_it_is_called(name, is_named):
    rules, lines = CASES[name]
    source = name if is_named else "upload"
    assert loaded((FILES / name).read_bytes(), source, rules) == (added(lines, rules), [])


def test_a_real_party_loads_whole():
    fighters, warnings = loaded((FIXTURES / "rosters" / "party.csv").read_bytes())
    assert fighters == added(PARTY)
    assert warnings == ['Column D, "Career", is not a field of wfrp2, and was left out.']


def fight_with(name, *lines):
    game = Game("fight A rules=wfrp2\nadd Bo ws=50 s=30 t=30 ag=29 w=20")
    game.fight.add_roster((FILES / name).read_bytes())
    for line in lines:
        game.fight.record(line)
    return game.state["fighters"]


def test_a_bonus_that_differs_from_the_tens_is_used():
    fighters = fight_with(
        "strike-bonus.csv",
        "start Ogre.init=10 Bo.init=1",
        "Ogre attack Bo hit=11 damage=5",
        "next",
        "Bo attack Ogre hit=11 damage=5",
    )
    assert fighters["Bo"]["wounds"] == 20 - (5 + 6 - 3)
    assert fighters["Ogre"]["wounds"] == 20 - (5 + 3 - 6)


def test_dodge_blow_works_among_labels():
    lines = "start Ulla.init=1 Bo.init=10", "Bo attack Ulla hit=11 defence=dodge defend=37 damage=9"
    assert fight_with("skills-column.csv", *lines)["Ulla"]["wounds"] == 12
