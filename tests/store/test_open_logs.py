"""No slip at the prompt, and nothing done to a log's files, loses an acknowledged step."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from combat_es import LogError, Refused, open_log
from combat_es.api.transfer import import_fights
from combat_es.files import read_text
from tests.store.support import ROAD, process

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody take an open file")


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COMBAT_LOG", raising=False)
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    with open_log("combat.db", create=True) as log:
        log.run(ROAD)
    return tmp_path / "combat.db"


def notes():
    """The notes that are stored, in a log that verifies."""
    with open_log("combat.db") as log:
        fight = log.fight()
        assert fight.verify().ok
        return [
            entry.event.line.text
            for entry in fight.events()
            if type(getattr(entry.event, "line", None)).__name__ == "NoteLine"
        ]


@contextmanager
def playing():
    """A real `combat play`. Gives a function that types lines, and waits for a note's step."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-m", "cli", "play"], text=True, **pipes) as play:

        def type_in(*lines, note):
            play.stdin.write("".join(f"{line}\n" for line in (*lines, f"note {note}")))
            play.stdin.flush()
            printed = ""
            while note not in printed and (line := play.stdout.readline()):
                printed += line
            return printed

        yield type_in
        play.communicate()


@pytest.mark.parametrize(
    "slip",
    [
        "export -o combat.db",
        "export -o combat.db-wal",
        "export -o hard.md",
        "export -o hard.md-wal",
        "import combat.db",
        "roster soft.csv",
        "/run combat.db",
        "show --log combat.db-shm",
        "show --log hard.md",
    ],
)
def test_naming_the_open_log_at_the_prompt_loses_no_step(path, slip):
    os.link(path, "hard.md")
    Path("soft.csv").symlink_to(path)
    with playing() as type_in:
        type_in(slip, note="alpha")
        assert process("show").returncode == 0
        type_in(note="bravo")
        assert process("record", "note charlie").returncode == 0
    assert notes() == ["alpha", "bravo", "charlie"]


def names_of(file):
    yield from (file.name, file, f"../{file.parent.name}/{file.name}")
    os.link(file, "hard")
    Path("soft").symlink_to(file)
    yield from ("hard", "soft")
    for descriptor in Path("/proc/self/fd").glob("*"):
        if descriptor.exists() and descriptor.samefile(file):
            yield descriptor


@pytest.mark.parametrize("suffix", ["", "-wal", "-shm"])
def test_every_name_of_an_open_log_is_refused(path, suffix):
    with open_log(path) as log:
        for name in names_of(Path(f"{path}{suffix}")):
            for opener in (read_text, lambda name: import_fights(log, name)):
                with pytest.raises(Refused, match="is a log that is open"):
                    opener(name)
            if Path(name).resolve() != path:
                with pytest.raises(LogError, match="shares a file"):
                    open_log(name)


@pytest.mark.parametrize("name", ["combat.db-journal", "COMBAT.DB-JOURNAL"])
def test_no_log_is_made_where_a_side_file_belongs(path, name):
    with open_log(path), pytest.raises(LogError, match="shares a file"):
        open_log(name, create=True)


def test_a_closed_log_is_no_longer_guarded(path):
    log = open_log(path)
    log.close()
    with pytest.raises(Refused, match="not a text file"):
        read_text(path)


def test_a_log_is_not_opened_by_a_hard_link_while_another_process_has_it(path):
    os.link(path, "hard.db")
    with open_log(path) as log:
        log.fight().record("note alpha")
        assert "under another name" in process("--log", "hard.db", "record", "note x").stderr
        assert process("record", "note bravo").returncode == 0
    assert process("--log", "hard.db", "record", "note charlie").returncode == 0
    assert notes() == ["alpha", "bravo", "charlie"]


def drop_the_locks(path):
    path.read_bytes()
    assert process("show").returncode == 0
    if Path(f"{path}-wal").exists():
        pytest.skip("This SQLite keeps the file for a writer that has lost its locks.")


def delete_the_side_files(path):
    for suffix in ("-wal", "-shm"):
        Path(f"{path}{suffix}").unlink()


@pytest.mark.parametrize("mishap", [drop_the_locks, delete_the_side_files])
def test_a_writer_whose_write_ahead_file_is_gone_stops_and_nothing_is_lost(path, mishap):
    with open_log(path) as log:
        fight = log.fight()
        fight.record("note alpha")
        mishap(path)
        assert process("record", "note bravo").returncode == 0
        with pytest.raises(LogError, match=r"combat\.db-wal was deleted.*\nNothing was stored"):
            fight.record("note charlie")
    assert notes() == ["alpha", "bravo"]


def test_a_write_is_not_acknowledged_if_the_file_goes_in_the_middle_of_it(path, monkeypatch):
    from eventsourcing.sqlite import SQLiteApplicationRecorder as Recorder

    insert = Recorder.insert_events

    def interrupted(recorder, events):
        delete_the_side_files(path)
        insert(recorder, events)
        assert process("record", "note alpha").returncode == 0

    monkeypatch.setattr(Recorder, "insert_events", interrupted)
    with open_log(path) as log, pytest.raises(LogError, match="may or may not have been stored"):
        log.fight().record("note bravo")
    assert notes() == ["alpha"]


def test_a_log_that_is_moved_while_open_takes_its_steps_along(path):
    with open_log(path) as log:
        log.fight().record("note alpha")
        path.rename("moved.db")
    assert "alpha" in process("--log", "moved.db", "history").stdout
