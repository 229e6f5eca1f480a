import random
from pathlib import Path

import pytest

from combat_es import Refused, installed
from combat_es.language.words import split
from tests.rosters.support import added, loaded
from tests.support.games import FIXTURES, Game
from tests.support.random_play import rule_systems

SAMPLES = FIXTURES / "rosters"
CLEAN = "name,side,ws,w\nJürgen,party,41,14\nOld Tom,party,27,10\n"
BY_LINES = 'add Jürgen side=party ws=41 w=14\nadd "Old Tom" side=party ws=27 w=10'


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n,,,,,\n\n"),
        CLEAN + CLEAN.partition("\n")[0],
        CLEAN + "# Written up on Friday\n",
        CLEAN.replace("41", "41 %").replace("27", "27.0").replace("14", '"14,0"'),
        CLEAN.replace("Old Tom", "Old\u00a0 Tom "),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "The party, by name\nName\n\n" + CLEAN,
        CLEAN.replace("name,side,ws,w", "NAME,Side,Weapon Skill,Wounds"),
        CLEAN.replace("name,side,ws,w", 'Character,side,"Weapon\nSkill (%)",Wounds (W)'),
        ",w,ws,name,side,bs\n,14,41,Jürgen,party,-\n,10,27,Old Tom,party",
        "|name|side|ws|w|\n|--|--|--|--|\n|Jürgen|party|41|14|\n|Old Tom|party|27|10|",
    ],
)
def test_a_csv_however_it_was_laid_out_gives_the_fighters_that_add_would(text):
    assert loaded(text) == (added(BY_LINES), [])


@pytest.mark.parametrize("source", ["party.toml", "standard input"])
@pytest.mark.parametrize(
    "text",
    [
        '["Jürgen"]\nside="party"\nws=41\nw=14\n["Old Tom"]\nside="party"\nws=27\nw=10',
        '[fighters."Jürgen"]\nside=“party”\nWS="41%"\nw=14\n'
        '[fighters.tom]\nname="Old Tom"\nside="party"\n"Weapon Skill"=27\nWounds=10',
        '[[fighter]]\nname="Jürgen"\nside="party"\nws=41\nw=14\n'
        '[[fighter]]\nname="Old Tom"\nside="party"\nws=27\nw=10',
    ],
)
def test_toml_gives_them_too(text, source):
    assert loaded(text, source) == (added(BY_LINES), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["ambush.csv", "ambush.toml"])
def test_the_samples_are_one_step_in_any_encoding(combat, state, name, encoding):
    text = (SAMPLES / name).read_text(encoding="utf-8")
    Path(name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    combat("new A rules=wfrp2")
    combat(f"roster {name}")
    fighters = state()["fighters"]
    assert list(fighters)[:5] == ["Gertrude", "Jürgen", "Kal’thas", "Old Tom", "Goblin 1"]
    assert (len(fighters), fighters["Kal’thas"]["bow.damage"]) == (12, 3)
    assert fighters["Jürgen"]["qualities"] == "impact,slow"
    combat("undo")
    assert state()["fighters"] == {}


def test_count_like_and_locations_work_as_on_a_line():
    text = "name,like,count,Head armour,Armour Points\nOrc,brute,2,0,3\nOrc,,2,,\nAna,poacher,1,,"
    lines = (
        "add Orc like=brute count=2 armour=3 armour-head=0\nadd Orc count=2\nadd Ana like=poacher"
    )
    assert loaded(text) == (added(lines), [])


def test_wounds_beside_w_is_what_is_left():
    assert loaded("name,W,Wounds\nAna,12,5")[0] == added("add Ana w=12 wounds=5")


def test_freeform_takes_any_column():
    fighters, warnings = loaded("Name;Hit Points;Dodge\nAna;12;41%", rules="freeform")
    assert (fighters, warnings) == (added("add Ana hit-points=12 dodge=41", "freeform"), [])


@pytest.mark.parametrize("rules", rule_systems())
def test_every_systems_ready_made_fighters_survive_a_spreadsheet(rules):
    for fields in installed.system(rules).ready_made.values():
        pairs = split(fields).pairs
        rows = [["name", *(p.name.upper() for p in pairs)], ["Ana", *(p.value for p in pairs)]]
        text = "\n".join(map(";".join, rows))
        assert loaded(text, rules=rules) == (added(f"add Ana {fields}", rules), [])


def test_an_unknown_column_is_named_in_a_warning(combat):
    combat("new A rules=wfrp2")
    said = combat("roster -", input="name,Player,Armuor\nAna,Sam,2\n")
    assert 'Column B, "Player", is not a field of wfrp2' in said
    assert "Did you mean armour?" in said


def test_a_secret_column_hides_those_profiles(combat, state):
    combat("new A rules=wfrp2")
    combat("roster -", input="name,ws,secret\nAna,31,\nTroll,47,yes")
    fighters = state("--for", "players")["fighters"]
    assert (fighters["Ana"]["ws"], fighters["Troll"].get("ws")) == (31, None)


def test_latecomers_are_asked_for_their_initiative(combat, state):
    combat("run -", input="fight A rules=wfrp2\nadd Goblin count=3 like=sneak\nstart Goblin.init=4")
    combat("roster -", input="name,like,count\nGoblin,sneak,2")
    assert state()["waiting"] == {"who": "Goblin 4", "key": "init"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\nname,ws\nAna,31\nBo,high", r'row 5, column B \(ws\): ws cannot be "high"'),
        ("name,ws\nAna,0.41", r"row 2, column B"),
        ("name,w\nAna,1.000", r"row 2, column B .*thousands or decimals"),
        ("name,ws,Weapon Skill\nAna,31,41", r"row 2, column C .*row 2, column B"),
        ("name,ws\nAna,31\nANA,32", r"row 3, column A .*already a fighter .* row 2"),
        ("name,ws\nAna,31\n,32", r"row 3, column A .*no name"),
        ("name,qualities\nAna,fast,impact", r'row 2, column C: "impact" has no header'),
        ("name,ws\nAna,31\nMonsters,\nBo,3", r'row 3, column A .*"Monsters" may not be a fighter'),
        ("name,ws\nAna,31\nTotal,31", r"row 3, column A"),
        ('name,weapon\nAna,"sword\nBo,axe', r"row 2: A quotation mark is never closed"),
        ("name,like\nAna,dragon", r"row 2, column B .*Unknown ready-made"),
        ("name,count\nAna,0", r"row 2, column B"),
        ("name,count\nAna,400\nBo,400", "too many fighters"),
        ("Ana,31\nBo,32", "No row has a column headed name"),
        ("name,ws\n", "no fighters"),
        ("", "No row"),
        ("[Ana]\nws = 41%", "not TOML.*line 2"),
        ("[Ana]\nws = 4.5", r"\[Ana\], ws: ws cannot be"),
        ("[[fighter]]\nws = 4", r"number 1: This fighter has no name"),
    ],
)
def test_what_is_ambiguous_says_where_and_adds_nobody(text, message):
    game = Game("fight A rules=wfrp2")
    with pytest.raises(Refused, match=f"^party.txt: .*{message}"):
        game.fight.add_roster(text, source="party.txt")
    assert game.state["step"] == 0


def test_a_damaged_workbook_is_refused_with_the_way_out(combat):
    combat("new A rules=wfrp2")
    Path("party.xlsx").write_bytes(b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x9d")
    assert "as CSV" in combat("roster party.xlsx", status=1)


@pytest.mark.parametrize("rules", ["wfrp2", "freeform"])
@pytest.mark.parametrize("name", ["ambush.csv", "ambush.toml"])
def test_any_mangled_file_gives_fighters_or_a_refusal(name, rules):
    draw, sample = random.Random(name + rules), (SAMPLES / name).read_text(encoding="utf-8")
    pieces = [*"\"',;\t\n=[]{}.#%-+\0\ud800²", "name", "count", "like", "9" * 5000, "[" * 2000, ""]
    for _ in range(150):
        text = sample
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(text))
            text = text[:at] + draw.choice(pieces) + text[at + draw.randrange(4) :]
        game = Game(f"fight A rules={rules}")
        try:
            game.fight.add_roster(text, source=name)
        except Refused:
            assert game.state["step"] == 0
        else:
            assert game.state["fighters"]
