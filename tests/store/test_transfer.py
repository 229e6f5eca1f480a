import json
import unicodedata
from pathlib import Path

import pytest

from combat_es import Refused, open_log
from combat_es.api.transfer import import_fights
from tests.store.support import ROAD, exported, forged, rows
from tests.support.random_play import RandomPlay, rule_systems


@pytest.fixture
def export(combat):
    """Road's export, in the file road.jsonl. The folder's own log is not made yet."""
    combat("--log source.db run -", input=f'{ROAD}note "Zoë said ‘olé’"')
    Path("road.jsonl").write_bytes(exported("source.db"))
    return exported("source.db")


def refused(combat, data):
    Path("bad.jsonl").write_bytes(data)
    said = combat("import bad.jsonl", status=1)
    assert not Path("combat.db").exists()
    return said


def test_a_log_moves_between_engines_with_its_undone_steps_and_its_redo(combat, location):
    with open_log("source.db", create=True) as log:
        for rules in rule_systems():
            fight = RandomPlay(log, rules, seed=3).play(12)
            fight.record('note "One\u2028line \U0001f3b2"')
            fight.undo(2)
        log.relist(fight.id, name="Renamed", session="Winter", archived=True)
        listings = log.fights()
    combat("--log source.db export --all -o all.jsonl")
    combat(["--log", location, "import", "all.jsonl"])
    combat(["--log", location, "export", "--all", "-o", "again.jsonl"])
    assert Path("again.jsonl").read_bytes() == Path("all.jsonl").read_bytes()
    with open_log(location) as log:
        assert log.fights() == listings
        for listing in listings:
            fight = log.fight(listing.name)
            fight.redo(2)
            assert fight.chronicle.steps[-1].line.text.startswith("One")
            assert fight.verify().ok


def test_a_game_session_moves_without_the_other_fights(combat, export):
    combat("--log source.db new Lane rules=freeform session=Autumn")
    combat("--log source.db new Hill rules=freeform session=Spring")
    combat("import -", input=combat("--log source.db export --session spring --format jsonl"))
    with open_log() as log:
        assert [each.name for each in log.fights()] == ["Road", "Hill"]


def test_a_longer_copy_extends_a_fight_which_keeps_its_name_here(combat, export, location):
    here = ["--log", location]
    combat([*here, "import", "road.jsonl"])
    with open_log(location) as log:
        log.relist(log.fight().id, name="Our road")
    combat("--log source.db record ruling dice=auto")
    combat("--log source.db export -o longer.jsonl")
    assert 'Brought "Our road" up to date: 7 steps' in combat([*here, "import", "longer.jsonl"])
    with open_log(location) as log, open_log("source.db") as source:
        assert log.fight().digest == source.fight().digest
        assert log.listing().has_rulings


def test_an_equal_or_older_copy_changes_nothing(combat, export):
    combat("import road.jsonl")
    assert '"Road" is already here.' in combat("import road.jsonl")
    combat("undo")
    before = rows("combat.db")
    assert "has gone further" in combat("import road.jsonl")
    assert rows("combat.db") == before


def test_a_diverged_copy_is_refused_with_all_else_in_its_file(combat, export, location):
    combat(["--log", location, "import", "road.jsonl"])
    combat(["--log", location, "--fight", "Road", "record", "note ours"])
    combat("--log source.db record note theirs")
    combat("--log first.db new Lane rules=freeform")
    Path("both.jsonl").write_bytes(exported("first.db") + exported("source.db"))
    before = rows(location)
    assert '"Road" has diverged' in combat(["--log", location, "import", "both.jsonl"], status=1)
    assert rows(location) == before


def test_another_fight_of_the_same_name_is_numbered(combat, export):
    combat("run -", input='fight ROAD rules=freeform\nfight "Road (2)" rules=freeform')
    assert 'Imported "Road" as "Road (3)"' in combat("import road.jsonl")
    assert json.loads(combat("import road.jsonl --json"))["fights"][0]["outcome"] == "same"


def test_exports_joined_end_to_end_import_as_one(combat, export):
    combat("--log source.db undo")
    Path("joined.jsonl").write_bytes(export + exported("source.db") + export)
    outcomes = [f["outcome"] for f in json.loads(combat("import joined.jsonl --json"))["fights"]]
    assert outcomes == ["added", "extended", "older"]
    assert exported("combat.db") == exported("source.db")


def test_if_digest_guards_the_fight_being_extended(combat, export):
    combat("import road.jsonl")
    digest = json.loads(combat("show --json"))["digest"]
    combat("new Lane rules=freeform")
    assert "moved on" in combat(f"import road.jsonl --if-digest {'0' * 12}", status=1)
    combat(f"import road.jsonl --if-digest {digest}")


RESAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "mac-roman": lambda text: text.encode("mac-roman"),
    "cp1252": lambda text: text.encode("cp1252"),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "spaced": lambda text: ("\n" + text.replace("\n", " \n\n  ")).encode(),
    "fenced": lambda text: f"```json\n{text}```\n".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "respelled": lambda text: "\n".join(
        json.dumps(json.loads(line)) for line in text.splitlines()
    ).encode(),
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_file_that_was_saved_again_imports_to_the_same_bytes(combat, export, way):
    Path("resaved.jsonl").write_bytes(RESAVED[way](export.decode()))
    combat("import resaved.jsonl")
    assert exported("combat.db") == export


def test_a_file_cut_at_any_line_or_within_one_is_refused(combat, export):
    combat("--log source.db new Lane rules=freeform")
    lines = exported("source.db").splitlines(keepends=True)
    for count in range(1, len(lines)):
        assert "cut short" in refused(combat, b"".join(lines[:count]))
        assert f"line {count + 1}" in refused(combat, b"".join(lines[:count]) + lines[count][:30])


def test_an_altered_or_missing_event_is_refused_by_its_line(combat, export):
    lines = export.splitlines(keepends=True)
    (at,) = (n for n, line in enumerate(lines) if b"hp-=2" in line)
    for data in (export.replace(b"hp-=2", b"hp-=0"), b"".join(lines[:at] + lines[at + 1 :])):
        assert f"line {at + 1}: This event was altered" in refused(combat, data)


@pytest.mark.parametrize("data", [ROAD.encode(), b"{}", b"[1]\n", b"SQLite format 3\0\xff\xfe"])
def test_another_kind_of_file_is_refused(combat, data):
    assert "is not a jsonl export" in refused(combat, data)


def test_an_empty_or_missing_file_is_refused(combat):
    assert "holds no fights" in refused(combat, b"")
    assert "cannot be read" in combat("import nothing.jsonl", status=1)
    assert "cannot be read" in combat("import .", status=1)


def test_an_export_of_a_later_format_is_refused(combat, export):
    assert "log format 3" in refused(combat, export.replace(b'"format":2', b'"format":3', 1))


def first(events, kind):
    return next(each["event"] for each in events if each["event"]["type"] == kind)


def add(**event):
    return lambda cover, events: events.append({**events[-1], "event": event})


FORGERIES = {
    "half a step": (lambda cover, events: events.pop(), "middle of a step"),
    "no rulebook": (lambda cover, events: events.pop(0), "No fight can hold"),
    "a step twice": (lambda cover, events: events.extend(events[1:]), "No fight can hold"),
    "nothing to redo": (add(type="redone"), "does not follow"),
    "nowhere to rewind": (add(type="rewound", step=99), "does not follow"),
    "nothing waiting": (add(type="settled", step=5), "does not follow"),
    "no steps left": (add(type="amended", keep=0, order=[], changes=[]), "No fight can hold"),
    "no time zone": (lambda cover, events: events[1].update(at="2026-01-01T00:00:00"), "No fight"),
    "no name": (lambda cover, events: cover["fight"].update(name=" "), "The name"),
    "other rules": (lambda cover, events: cover["fight"].update(rules="wfrp2"), "not played under"),
    "the catalogue's id": (
        lambda cover, events: cover["fight"].update(id="00000000-0000-0000-0000-000000000000"),
        "not a fight's id",
    ),
    "later events": (
        lambda cover, events: first(events, "rulebook-adopted").update(format=3),
        "log format 3",
    ),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_chain_that_holds_over_nonsense_is_refused(combat, export, forgery):
    edit, message = FORGERIES[forgery]
    assert message in refused(combat, forged(export, edit))


def test_a_chain_made_by_another_program_is_accepted(combat, export):
    Path("undone.jsonl").write_bytes(forged(export, add(type="undone")))
    assert "5 steps" in combat("import undone.jsonl")


def test_a_fight_that_cannot_be_shown_is_refused(combat, export, monkeypatch):
    monkeypatch.setattr("projections.terminal.board.lines", lambda fight: [][0])
    assert "cannot be shown" in refused(combat, export)


def test_an_import_tells_its_progress_and_may_be_vetoed(export):
    told = []

    def veto(fight):
        raise Refused(f"Not {fight.listing.name}.")

    with open_log("combat.db", create=True) as log:
        with pytest.raises(Refused, match="Not Road"):
            import_fights(log, "road.jsonl", check=veto, progress=lambda *both: told.append(both))
        assert log.fights() == []
    events = len(export.splitlines()) - 2
    assert told == [(done, events) for done in range(1, events + 1)]
