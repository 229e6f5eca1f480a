import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from combat_es import LogError, open_log
from tests.store.support import ROAD, process, rows, sql

posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions and limits")


def make(path):
    with open_log(path, create=True) as log:
        log.run(ROAD)
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("command", ["show", "undo", "record note hi", "verify", "fights"])
def test_a_missing_log_is_refused_and_not_made(combat, tmp_path, command):
    assert "There is no log at combat.db" in combat(command, status=1)
    assert not contents(tmp_path)


def test_a_refused_first_line_leaves_no_file(combat, tmp_path):
    combat("new Road rules=chess", status=1)
    assert not contents(tmp_path)


@pytest.mark.parametrize("command", ["show", "new Road rules=freeform"])
@pytest.mark.parametrize("kind", ["text", "one byte", "sqlite", "wal", "eventsourcing"])
def test_someone_elses_file_is_refused_untouched(combat, tmp_path, kind, command):
    path = tmp_path / "combat.db"
    if kind in ("text", "one byte"):
        path.write_text("Dear diary\n" * 50 if kind == "text" else "x")
    else:
        sql(path, f"CREATE TABLE {'stored_events' if kind == 'eventsourcing' else 'pets'} (name)")
        sql(path, f"PRAGMA journal_mode = {'WAL' if kind == 'wal' else 'DELETE'}")
    before = contents(tmp_path)
    assert "not a combat log, and was left untouched" in combat(command, status=1)
    assert contents(tmp_path) == before


def test_a_file_of_a_later_format_keeps_every_byte(combat, tmp_path):
    sql(make(tmp_path / "combat.db"), "PRAGMA user_version = 3")
    before = contents(tmp_path)
    assert "Upgrade combat" in combat("new Lane rules=freeform", status=1)
    assert contents(tmp_path) == before


def test_an_empty_file_may_become_a_log(combat, tmp_path):
    (tmp_path / "combat.db").touch()
    assert "There is no log" in combat("show", status=1)
    combat("new Road rules=freeform")
    assert "Road" in combat("fights")


@pytest.mark.parametrize(
    "name",
    ["my fights.db", "50%25 #1&x=y.db", "mode=memory", "Zoë’s 戦い.db", "postgres.db", "-x"]
    + ([":memory:", "file:x?mode=ro", "a\nb"] if os.name == "posix" else []),
)
def test_an_odd_name_is_just_a_name(combat, tmp_path, name):
    combat([f"--log={name}", "new", "Road", "rules=freeform"])
    assert "Road" in combat([f"--log={name}", "show"])
    assert list(contents(tmp_path)) == [name]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (".", "is not a file"),
        ("nowhere/combat.db", "There is no folder"),
        ("x" * 300, "cannot be used"),
        ("a\0b", "cannot be used"),
    ],
    ids=["folder", "no folder", "too long", "null"],
)
def test_a_path_that_cannot_be_a_log_says_why(combat, tmp_path, name, message):
    assert message in combat(["--log", name, "new", "Road", "rules=freeform"], status=1)
    assert not contents(tmp_path)


def test_settings_meant_for_eventsourcing_are_ignored(combat, monkeypatch):
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.popo")
    monkeypatch.setenv("COMPRESSOR_TOPIC", "zlib")
    combat("new Road rules=freeform")
    assert sql("combat.db", "SELECT json ->> '$.event.name' FROM events LIMIT 1") == [("Road",)]


def test_once_closed_the_one_file_is_the_whole_log(tmp_path):
    make(tmp_path / "combat.db")
    assert list(contents(tmp_path)) == ["combat.db"]


@posix
def test_opening_a_log_twice_does_not_let_another_process_discard_its_writes(tmp_path):
    path = make(tmp_path / "combat.db")
    with open_log(path) as log:
        fight = log.fight()
        fight.record("note one")
        open_log(path).close()
        # Were our lock gone, this would think itself the last user and remove the -wal file.
        assert process("--log", path, "show").returncode == 0
        fight.record("note two")
        assert "two" in process("--log", path, "history").stdout


@posix
def test_a_log_that_is_replaced_while_open_takes_no_more_writes(tmp_path):
    path = make(tmp_path / "combat.db")
    with open_log(path) as log:
        fight = log.fight()
        make(tmp_path / "other.db").replace(path)
        with pytest.raises(LogError, match="moved or replaced"):
            fight.record("note lost")


def test_a_log_that_another_program_holds_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("combat_es.store.sqlite.PATIENCE", 0.05)
    path = make(tmp_path / "combat.db")
    other = sqlite3.connect(path, isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    with open_log(path) as log, pytest.raises(LogError, match="another program has held it"):
        log.fight().record("note hi")
    other.close()


@contextmanager
def as_ordinary_user():
    """Root may write anywhere."""
    is_root = os.getuid() == 0
    if is_root:
        os.setresuid(65_534, 65_534, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@pytest.fixture
def open_folder():
    folder = Path(tempfile.mkdtemp())
    yield folder
    folder.chmod(0o700)
    shutil.rmtree(folder)


@posix
@pytest.mark.parametrize(
    ("folder_mode", "file_mode", "cause"),
    [(0o555, 0o666, "its folder is read-only"), (0o777, 0o444, "it is read-only")],
)
def test_a_read_only_log_can_be_read_but_not_written(open_folder, folder_mode, file_mode, cause):
    path = make(open_folder / "combat.db")
    path.chmod(file_mode)
    open_folder.chmod(folder_mode)
    before = contents(open_folder)
    with as_ordinary_user(), open_log(path) as log:
        assert log.fight().state["fighters"]["Ann"]["hp"] == 4
        with pytest.raises(LogError, match=cause):
            log.fight().undo()
    assert contents(open_folder) == before


@posix
def test_no_log_is_made_in_a_read_only_folder(open_folder, tmp_path):
    make(tmp_path / "so that all is imported.db")
    open_folder.chmod(0o555)
    with as_ordinary_user(), pytest.raises(LogError, match="its folder is read-only"):
        make(open_folder / "combat.db")


@posix
def test_a_reader_who_may_not_write_sees_later_writes(open_folder):
    path = make(open_folder / "combat.db")
    open_folder.chmod(0o555)
    with as_ordinary_user():
        reader = open_log(path)
        fight = reader.fight()
        assert fight.state["fighters"]["Ann"]["hp"] == 4
    with reader:
        for hp in (5, 6):
            open_folder.chmod(0o755)
            assert process("--log", path, "record", f"set Ann hp={hp}").returncode == 0
            open_folder.chmod(0o555)
            with as_ordinary_user():
                assert fight.refresh()
                assert fight.state["fighters"]["Ann"]["hp"] == hp


@posix
def test_a_crashed_log_with_no_shm_file_is_read_whole_on_a_read_only_disk(open_folder, tmp_path):
    path = make(tmp_path / "combat.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as other, open_log(path) as log:
        # A read in progress keeps the next write in the -wal file.
        other.execute("BEGIN")
        other.execute("SELECT * FROM stored_events").fetchone()
        log.fight().record("set Ann hp=99")
        subprocess.run(["cp", path, f"{path}-wal", open_folder], check=True)
    assert b"hp=99" not in (open_folder / "combat.db").read_bytes()
    for each in (*open_folder.iterdir(), open_folder):
        each.chmod(0o555)
    before = contents(open_folder)
    with as_ordinary_user(), open_log(open_folder / "combat.db") as log:
        assert log.fight().state["fighters"]["Ann"]["hp"] == 99
    assert contents(open_folder) == before


def test_every_connection_waits_for_the_drive_on_macos(tmp_path, monkeypatch):
    connections, connect = [], sqlite3.connect

    def noted(*arguments, **options):
        connections.append(connect(*arguments, **options))
        return connections[-1]

    path = make(tmp_path / "combat.db")
    monkeypatch.setattr(sqlite3, "connect", noted)
    with open_log(path) as log:
        log.fight().record("note hi")
        reader, writer = connections[-2:]
        assert [each.execute("PRAGMA fullfsync").fetchone()[0] for each in (reader, writer)] == [
            1,
            1,
        ]


def with_room_for(size):
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


@posix
@pytest.mark.parametrize("room", [0, 40_000, 200_000])
def test_on_a_full_disk_a_write_is_refused_whole_and_the_log_can_be_read(tmp_path, room):
    path, script = make(tmp_path / "combat.db"), tmp_path / "long.fight"
    script.write_text(f"note {'x' * 1_000}\n" * 200)
    before = rows(path)
    refused = process("--log", path, "run", script, before=with_room_for(room))
    assert refused.returncode == 1
    assert "is full.\nNothing was stored." in refused.stderr
    assert "Ann" in process("--log", path, "show", before=with_room_for(room)).stdout
    assert rows(path) == before
    assert process("--log", path, "run", script).returncode == 0


@posix
def test_a_log_whose_creation_ran_out_of_room_can_be_made_later(tmp_path):
    arguments = ("--log", tmp_path / "combat.db", "new", "Road", "rules=freeform")
    assert "is full" in process(*arguments, before=with_room_for(5_000)).stderr
    assert process(*arguments).returncode == 0
