"""Files as people have them, each giving the fighters that the same `add` lines would."""

import pytest

from tests.rosters.support import FILES, added, loaded
from tests.support.games import FIXTURES

ULLA = "add Ulla ws=44 s=52 t=33 ag=37 w=12"
PROFILE = f"{ULLA} bs=40 a=1 m=4 fate=2"

CASES = {
    "standard-profile.csv": ("wfrp2", PROFILE),
    "pasted-wfrp-block.txt": ("wfrp2", PROFILE),
    "strike-bonus.csv": ("wfrp2", "add Ogre ws=36 s=52 t=44 ag=21 w=20"),
    "skills-column.csv": ("wfrp2", f"{ULLA} skills=dodge-blow"),
    "armour-points-text.csv": (
        "wfrp2",
        f"{ULLA} armour-head=0 armour-arms=1 armour-body=3 armour-legs=0",
    ),
    "sideways-sheet.csv": (
        "wfrp2",
        "add Ulla ws=44 s=52 t=33 w=12\nadd Pieter ws=35 s=31 t=35 w=11",
    ),
    "name-header.csv": ("freeform", "add Ulla health=31\nadd Pieter health=27"),
    "40k2-profile-line.txt": ("w40k2", 'add "Void Reaver" ws=4 s=4 t=4 w=1 i=3 a=1'),
    "catalogue.cat": ("w40k2", 'add "Void Reaver" ws=4 s=4 t=4'),
    "actor.json": ("w40k-rpg", "add Hulk ws=33 t=42 w=20"),
}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("is_named", [True, False])
def test_a_file_gives_its_fighters_whatever_it_is_called(name, is_named):
    rules, lines = CASES[name]
    fighters, _ = loaded((FILES / name).read_bytes(), name if is_named else "upload", rules)
    assert fighters == added(lines, rules)


def test_a_real_party_loads():
    fighters, _ = loaded((FIXTURES / "rosters" / "party.csv").read_bytes())
    assert list(fighters) == ["Gunnar", "Isolde", "Brother Anselm", "Elsbeth"]
    gunnar = fighters["Gunnar"]
    assert (gunnar["ws"], gunnar["w"], gunnar["fate"], gunnar["armour-body"]) == (52, 15, 2, 1)
