import pytest

from tests.rosters.support import added, loaded, refusal


@pytest.mark.parametrize(
    "header",
    [
        "Name,WeaponSkill,Str,Tgh,Agi,HP,Armor (torso)",
        "Creature,weapon_skill,STRENGTH,Toughness,Ag,MaxHealth,Armor_torso",
        ",WS,S,T,Ag,Max Wounds,Body armor",
        "Imię,WW,K,Odp,Zr,Żyw,Armor_body",
    ],
)
def test_headers_may_be_spelled_in_other_ways(header):
    lines = "add Ulla ws=44 s=52 t=33 ag=37 w=12 armour-body=3"
    assert loaded(f"{header}\nUlla,44,52,33,37,12,3") == (added(lines), [])


def test_a_polish_s_is_not_strength():
    assert loaded("Name,WW,K,Odp,S\nUlla,44,52,33,5")[0]["Ulla"]["s"] == 52


def test_another_spelling_never_displaces_a_column_or_refuses_the_file():
    fighters, warnings = loaded("name,W,Health,Move\nUlla,12,7,slowly")
    assert fighters == added("add Ulla w=12")
    assert ["Health" in warnings[0], "slowly" in warnings[1]] == [True, True]


def test_freeform_keeps_its_headers_as_they_are():
    fighters, _ = loaded("name,HP,Str,Player\nUlla,12,4(+2),Sam", rules="freeform")
    assert fighters == added('add Ulla hp=12 str="4(+2)" player=Sam', "freeform")


def test_a_freeform_fighter_named_like_a_statistic_does_not_turn_the_sheet():
    assert list(loaded("name,luck\nSpeed,3\nA,2\n7,1", rules="freeform")[0]) == ["Speed", "A", "7"]


def test_one_statistic_is_not_offered_for_another():
    assert "Did you mean" not in "".join(loaded("name,Mag\nUlla,1", rules="w40k-rpg")[1])


@pytest.mark.parametrize(
    ("text", "value"),
    [("4(+2)", 4), ("35(25)", 35), ("35% (25%)", 35), ("(8) 45", 45), ("41*", 41)],
)
def test_a_remark_on_a_number_is_left_out_with_a_note(text, value):
    fighters, [note] = loaded(f"name,t\nUlla,{text}")
    assert fighters == added(f"add Ulla t={value}")
    assert note.startswith(f'row 2, column B (t): "{text}" was read as {value}')


def test_a_number_that_is_rolled_is_left_out_with_a_note():
    fighters, [note] = loaded("name,ws,s\nSpawn,D6+2,4", rules="w40k2")
    assert (fighters, "D6+2" in note) == (added("add Spawn s=4", "w40k2"), True)


@pytest.mark.parametrize("dash", "‐‑–—−")
def test_any_dash_is_a_minus_or_a_blank(dash):
    assert loaded(f"name,bs,damage\nUlla,{dash},SB{dash}1") == (added("add Ulla damage=sb-1"), [])


@pytest.mark.parametrize("text", ["S/3/–", "1/3/0", "Single / 3 / -", "S|3|-", "s-3", "S/3/x"])
def test_a_rate_of_fire_may_be_written_in_several_ways(text):
    expected = added("add Vey rof=S/3/-", "w40k-rpg")
    assert loaded(f"name,Rate of Fire\nVey,{text}", rules="w40k-rpg") == (expected, [])


@pytest.mark.parametrize(
    "text",
    [
        "Head 1, Arms 1, Body 3, Legs 1",
        "head: 1; torso: 3; arms/legs: 1",
        "All 1, Body 3",
        "3 Body, 1 rest",
        "Flak vest (Body 3, rest 1)",
    ],
)
def test_armour_may_be_given_by_location_in_one_cell(text):
    assert loaded(f'name,Armour\nUlla,"{text}"') == (added("add Ulla armour=1 armour-body=3"), [])


def test_gear_is_read_as_on_a_line():
    lines = 'add Ulla gear="great weapon, leather jack" damage=sb+1'
    assert loaded('name,Damage,Gear\nUlla,sb+1,"Great Weapon, Leather Jack"') == (added(lines), [])


def test_gear_that_is_not_listed_is_left_out_with_a_note():
    text = "name,Gear,Armour\nUlla,Great Weapon (Axe) and a goat,Light Armour (Leather Jack)"
    fighters, [note] = loaded(text)
    assert fighters == added('add Ulla gear="great weapon, leather jack"')
    assert note.endswith("a goat.")


def test_armour_on_an_unknown_location_is_refused():
    assert "row 2, column B" in refusal('name,Armour\nUlla,"Head 1, Tail 2"')


def test_every_problem_is_reported_in_one_run_on_a_line_of_its_own(combat):
    combat("new A rules=wfrp2")
    text = "name,ws,w,count\nAna,high,1.000,\nBo,31,x,0\nAna,30,9,\nTotal,61,9,"
    said = "\n" + combat("roster -", input=text, status=1)
    assert "There are 6 problems" in said
    for place in "2, column B", "2, column C", "3, column C", "3, column D", "4, column A":
        assert f"\nrow {place}" in said


@pytest.mark.parametrize("rules", ["wfrp2", "freeform"])
@pytest.mark.parametrize("top", ["Name", "", "Characteristic", "The party\n\nName"])
def test_a_sideways_sheet_has_a_fighter_in_each_column(top, rules):
    text = f"{top},Ulla,Pieter\nMain profile\nWS,44,35\nS,52,31\n\nSide,party,\nT,33,35"
    lines = "add Ulla ws=44 s=52 t=33 side=party\nadd Pieter ws=35 s=31 t=35"
    assert loaded(text, rules=rules) == (added(lines, rules), [])


@pytest.mark.parametrize(
    "text", [",Name,Ulla\n,S,52\n,T,33", "Ulla,Name\n52,S\n33,T", "S,52\nName,Ulla\nT,33"]
)
def test_a_sideways_sheet_may_have_its_headers_and_names_anywhere(text):
    assert loaded(text) == (added("add Ulla s=52 t=33"), [])


def test_a_sideways_sheets_problem_is_placed_as_the_spreadsheet_shows_it():
    assert "row 4, column C (S)" in refusal("Name,Ulla,Pieter\nWS,44,35\n\nS,52,strong")


@pytest.mark.parametrize("text", ["name,ws\nA,30\nS,31\nT,32", "name,job\nA,x\nS,y\nT,z"])
def test_fighters_with_names_like_statistics_do_not_turn_a_sheet(text):
    assert list(loaded(text)[0]) == ["A", "S", "T"]
