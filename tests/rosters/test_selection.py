from pathlib import Path

import pytest

from tests.rosters.support import added, loaded, refusal, xlsx

ROWS = [["name", "side", "ws"], *([f"Beast {n}", "wild", n % 90] for n in range(700))]
ROWS += [["Daemons"], ["Troll", "wild", 37], ["Giant", "wild", "huge"], ["Troll", "wild", 47]]
BESTIARY = "\n".join(",".join(map(str, row)) for row in ROWS)


def test_a_whole_bestiary_is_refused_with_the_way_out(combat):
    combat("new Hunt rules=wfrp2")
    assert "--only" in combat("roster -", input=BESTIARY, status=1)


@pytest.mark.parametrize("content", [BESTIARY, xlsx({"Beasts": ROWS})], ids=["csv", "xlsx"])
def test_only_the_rows_that_are_picked_need_be_sound(content):
    lines = 'add "Beast 650" side=wild ws=20\nadd "Beast 6" side=wild ws=6'
    assert loaded(content, only=["beast 650", "Beast 6", "BEAST 6"]) == (added(lines), [])


def test_the_flags_override_the_file(combat, state):
    Path("beasts.csv").write_text(BESTIARY, encoding="utf-8")
    combat("new A rules=wfrp2")
    said = combat("roster beasts.csv --only tro --count 2 --side foes")
    assert state()["fighters"] == added("add Troll count=2 side=foes ws=37")
    assert "2 in the file are called Troll" in said


def test_every_name_that_is_not_found_is_reported():
    said = refusal(BESTIARY, only=["Trolll", "Dragon", "Giant"])
    assert all(part in said for part in ("Did you mean Troll?", '"Dragon"', '"huge"'))


@pytest.mark.parametrize("option", [{"count": 0}, {"count": 501}, {"side": " "}])
def test_a_bad_count_or_side_is_refused(option):
    assert f"{next(iter(option))} cannot be" in refusal("name\nAna", **option)


def test_players_are_not_told_why_a_workbook_with_secrets_is_refused(combat):
    Path("a.xlsx").write_bytes(xlsx({"A": [["name", "ws", "secret"], ["Troll", "high", "yes"]]}))
    combat("new A rules=wfrp2")
    assert "high" not in combat("roster a.xlsx --for players", status=1)
