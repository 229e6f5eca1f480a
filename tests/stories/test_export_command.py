import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from combat_es import Refused
from projections.export import format_names, saving
from tests.support.games import FIXTURES

STORIES = ("md", "txt", "bbcode", "html")


@pytest.fixture
def ferry(combat):
    combat(["run", FIXTURES / "the-ferry.fight"])


def read(name):
    return Path(name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("file", "beginning"),
    [
        ("a.md", "# Ambush"),
        ("a.TXT", "Ambush at the ferry\n==="),
        ("a.bbcode", "[b][u]Ambush"),
        ("a.html", "<!doctype html>"),
        ("a.fight", 'fight "Ambush'),
        ("a.jsonl", "{"),
        ("story", "# Ambush"),
    ],
)
def test_the_format_is_guessed_from_the_files_name(combat, ferry, file, beginning):
    assert f"Wrote {file}" in combat(f"export -o {file}")
    assert read(file).startswith(beginning)


def test_a_format_that_is_named_wins_over_the_files_name(combat, ferry):
    combat("export --format txt -o a.html")
    assert read("a.html") == combat("export --format txt")


def test_a_script_run_into_an_empty_log_gives_the_same_fight(combat, ferry):
    combat("export -o copy.fight")
    combat("--log copy.db run copy.fight")
    ours, copy = (json.loads(combat(f"--log {db} show --json")) for db in ("combat.db", "copy.db"))
    assert copy["fighters"] == ours["fighters"]


def test_a_session_takes_its_fights_and_all_takes_every_one(combat, ferry):
    combat('new "The inn" rules=freeform session="The road north"')
    combat("new Elsewhere rules=freeform session=other")
    session, everything = combat('export --session "the road north"'), combat("export --all")
    assert session.startswith("# Game session: The road north")
    assert session.index("## Ambush") < session.index("## The inn")
    assert "Elsewhere" not in session
    assert all(f"## {name}" in everything for name in ("Ambush", "The inn", "Elsewhere"))


def test_an_unknown_session_lists_those_there_are(combat, ferry):
    assert "The road north" in combat("export --session tuesday -o a.md", status=1)
    assert not Path("a.md").exists()


@pytest.mark.parametrize("name", format_names())
def test_an_empty_fight_and_a_waiting_one_export(combat, name):
    combat("new Quiet rules=wfrp2")
    empty = combat(f"export --format {name}")
    combat("record add Kim ag=30")
    combat("record start")
    waiting = combat(f"export --format {name}")
    assert "Quiet" in empty
    assert "Kim" in waiting
    if name in STORIES:
        assert "Nobody has joined" in empty
        assert "still waiting" in waiting


@pytest.mark.parametrize("audience", ["players", "discord"])
@pytest.mark.parametrize("name", ["script", "jsonl"])
def test_a_record_cannot_be_made_for_players(combat, ferry, name, audience):
    assert "cannot leave secrets out" in combat(f"export -f {name} --for {audience}", status=1)


@pytest.mark.parametrize("name", STORIES)
def test_the_players_file_holds_no_secret_and_no_audit(combat, ferry, name):
    combat(["record", 'note "The ferryman did it" secret=yes'])
    combat(["record", 'note "A slip of the pen"'])
    combat("undo")
    referees = combat(f"export -f {name} --detail full")
    players = combat(f"export -f {name} --detail full --for players")
    assert "ferryman did it" in referees
    assert "add --for players" in referees
    assert ("slip of the pen" in referees) == (name == "html")
    assert "ferryman did it" not in players
    assert "slip of the pen" not in players
    assert "--for players" not in players


@pytest.mark.parametrize("name", ["md", "txt", "bbcode"])
def test_discord_gets_the_players_version_in_messages(combat, ferry, name):
    combat(["record", 'note "The ferryman did it" secret=yes'])
    pieces = json.loads(combat(f"export -f {name} --for discord --detail full --json"))["pieces"]
    printed = combat(f"export -f {name} --for discord --detail full")
    assert len(pieces) > 1
    assert all(len(piece) <= 2000 and piece in printed for piece in pieces)
    assert f"message 2 of {len(pieces)}" in printed
    assert "ferryman did it" not in printed


@pytest.mark.parametrize(
    "file",
    ["combat.db", "./combat.db-wal", "combat.db-shm", "soft.md", "hard.md", "here/combat.db"],
)
def test_the_log_is_never_overwritten_by_any_of_its_names(combat, ferry, file):
    Path("hard.md").hardlink_to("combat.db")
    with suppress(OSError):
        Path("soft.md").symlink_to("combat.db")
        Path("here").symlink_to(".")
    if file in ("soft.md", "here/combat.db") and not Path(file).exists():
        pytest.skip("Windows needs a privilege for symbolic links, and Wine makes none")
    before = Path("combat.db").read_bytes()
    assert "left untouched" in combat(f"export -o {file}", status=1)
    assert Path("combat.db").read_bytes() == before


@pytest.mark.parametrize(
    ("file", "cause"), [(".", "is a folder"), ("no/a.md", "no folder no"), ("''", "is empty")]
)
def test_a_place_that_cannot_take_a_file_is_named(combat, ferry, file, cause):
    assert cause in combat(f"export -o {file}", status=1)


def test_a_failure_halfway_leaves_the_old_file_and_nothing_else(tmp_path):
    def until_the_disk_is_full():
        yield b"half"
        raise OSError(28, "No space left on device")

    file = tmp_path / "story.md"
    file.write_text("last week's")
    with pytest.raises(Refused, match="No space left"):
        saving.to_file(str(file), until_the_disk_is_full())
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text() == "last week's"


def test_a_pipe_gets_utf8_whatever_the_locale(combat):
    combat("new 'Zoë at 東京' rules=freeform")
    narrow = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(FIXTURES.parent)}
    command = [sys.executable, "-m", "cli", "export"]
    piped = subprocess.run(command, env=narrow, capture_output=True, check=True).stdout
    assert piped.decode("utf-8").startswith("# Zoë at 東京")


def test_a_damaged_fight_exports_as_far_as_it_is_whole(combat, ferry):
    with closing(sqlite3.connect("combat.db")) as database, database:
        database.execute("DROP TRIGGER no_update")
        database.execute(
            "UPDATE stored_events SET state = CAST('{' AS BLOB) "
            "WHERE CAST(state AS TEXT) LIKE '%into the river%'"
        )
    story = combat("export")
    assert "Warning" in story
    assert "## Round 3" in story
    assert "into the river" not in story


@pytest.fixture
def by_post(combat):
    combat(["new", "Post", "rules=wfrp2"])
    for line in (
        "add Ann side=a ws=40 s=30 t=30 ag=30 w=12",
        "add Orc side=b ws=40 s=30 t=30 ag=30 w=12",
        "start init=9,1",
        'note "The torch gutters."',
        'note "The floor is rotten." secret=yes',
        'note "A horn sounds."',
    ):
        combat(["record", line])


def test_an_instalment_begins_after_its_step_and_ends_with_who_is_due(combat, by_post):
    post = combat("export --for players --after 4")
    assert "horn" in post
    assert "torch" not in post
    assert "Ann is due" in post
    assert "Up to step 6" in post


def test_an_instalment_keeps_secrets_and_says_what_is_awaited(combat, by_post):
    combat(["record", "Ann attack Orc"])
    post = combat("export --for discord --after 3")
    assert "torch" in post
    assert "rotten" not in post
    assert "Ann rolls d100" in post
    assert "Up to step 6" in post


@pytest.mark.parametrize("more", ["-f html", "-f script", "--detail highlights", "--chances"])
def test_only_the_story_has_instalments(combat, by_post, more):
    assert "Only the story" in combat(f"export --after 4 {more}", status=1)
