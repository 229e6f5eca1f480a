import pytest

from tests.rosters.support import FILES, added, loaded, refusal

TWO_BLOCKS = """\
Old Tom
Career: Ferryman
— Main Profile —
WS   BS   S    T
27%  —    30%  35%
Secondary Profile
A W M FP
1 10 4 0
Skills: Dodge
Blow.
Armour Points: Head 0, Arms 1,
Body 1, Legs 0
Bog Lurker
WS BS S T
41 20 45 40
"""


def test_each_block_has_its_name_profiles_and_labelled_lines():
    fighters, [warning] = loaded(TWO_BLOCKS, "standard input")
    assert fighters == added(
        'add "Old Tom" ws=27 s=30 t=35 a=1 w=10 m=4 fate=0 skills=dodge-blow '
        'armour=0 armour-arms=1 armour-body=1\nadd "Bog Lurker" ws=41 bs=20 s=45 t=40'
    )
    assert '"Career"' in warning


@pytest.mark.parametrize(
    "text",
    [
        "Ulla\nWS\tS\tT\n44\t52\t33",
        "## Ulla\n\n| WS | S | T |\n|--|--|--|\n| 44 | 52 | 33 |",
        "```text\nUlla\nWS S T\n44 52 33\n```",
        "Name WS S T\nUlla 44 52 33",
        "Ulla\nWS 44, S 52, T 33",
        "Name: Ulla\nWS: 44\nS: 52\nT: 33",
        "Ulla\nWS S T\nStarting 34 47 33\nAdvance +10 +5 -\nCurrent 44 52 33",
    ],
)
def test_a_block_may_be_laid_out_in_other_ways(text):
    assert loaded(text, "pasted.txt") == (added("add Ulla ws=44 s=52 t=33"), [])


def test_several_lines_may_share_a_header_and_a_name_may_end_in_a_number():
    text = "Troop Type WS S T W\nReaver Mk 2 4 4 4 1\nWarlord 6 5 5 (+1) 3"
    lines = 'add "Reaver Mk 2" ws=4 s=4 t=4 w=1\nadd Warlord ws=6 s=5 t=5 w=3'
    assert loaded(text, "pasted.txt", "w40k2")[0] == added(lines, "w40k2")


def test_freeform_takes_both_halves_of_a_profile():
    [ulla] = loaded((FILES / "pasted-wfrp-block.txt").read_bytes(), rules="freeform")[0].values()
    assert (ulla["ws"], ulla["w"], ulla["fp"]) == (44, 12, 2)


@pytest.mark.parametrize("values", ["44 52 33", "44 40 52 33 12", "Ulla 44 52 33"])
def test_values_are_never_shifted_under_the_wrong_headers(values):
    assert "line 3: The values do not match the 4 headers" in refusal(f"Ulla\nWS BS S T\n{values}")


def test_weapons_are_gear_and_armour_points_win_over_the_armours_name():
    text = (
        "Ulla\nWS S T\n44 52 33\nArmour: Leather Jack\nArmour Points: Body 3\nWeapons: Great Weapon"
    )
    lines = 'add Ulla ws=44 s=52 t=33 gear="great weapon, leather jack" armour-body=3'
    assert loaded(text) == (added(lines), [])


def test_prose_is_left_out_with_a_note():
    fighters, [warning] = loaded("Ulla\nShe came from the north.\nWS S T\n44 52 33")
    assert (list(fighters), "line 2" in warning) == (["Ulla"], True)


def test_a_block_needs_a_name():
    assert "no name" in refusal("WS S T\n44 52 33")
