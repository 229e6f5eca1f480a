"""Closed and failing standard streams give no traceback, and no status that misleads."""

import os
import sys
from functools import partial
from pathlib import Path

import pytest

from projections.export import format_names

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX devices")
PRINTING = ["show", "show --follow", "history --json", "export", "--help", "completion bash"]


@pytest.fixture(params=["full", "closed", "broken pipe", "read-only"])
def failing(request, tmp_path):
    """Gives the arguments with which a process's stdout or stderr cannot be written."""
    if request.param == "closed":
        if sys.platform == "win32":
            pytest.skip("Windows cannot close a child's stream")
        yield lambda name: {"preexec_fn": partial(os.close, 1 if name == "stdout" else 2)}
        return
    if request.param == "broken pipe":
        reader, descriptor = os.pipe()
        os.close(reader)
    elif request.param == "read-only":
        descriptor = os.open(tmp_path / "read-only", os.O_RDONLY | os.O_CREAT)
    elif Path("/dev/full").exists() and sys.platform != "win32":
        descriptor = os.open("/dev/full", os.O_WRONLY)
    else:
        pytest.skip("there is no /dev/full")
    yield lambda name: {name: descriptor}
    os.close(descriptor)


def test_a_step_whose_report_is_lost_is_stored_and_the_status_allows_it(process, combat, failing):
    done = process("record note Dusk", **failing("stdout"))
    assert done.returncode == 3
    assert "Error" not in done.stderr
    assert "Dusk" in combat("history")


def test_a_lost_warning_changes_no_status(process, failing):
    assert process("export -o story.md", **failing("stderr")).returncode == 0
    assert process("record nonsense", **failing("stderr")).returncode == 1


@pytest.mark.parametrize("arguments", PRINTING)
def test_output_that_cannot_be_written_is_reported_once(process, arguments):
    with Path(__file__).open("rb") as read_only:
        done = process(arguments, stdout=read_only)
    assert done.returncode == 3
    assert done.stderr.startswith("Standard output cannot be written")
    assert len(done.stderr.splitlines()) == 2


def test_play_stops_quietly_when_its_reader_has_left(process, combat):
    Path("lines").write_text("note Dusk\nnote Dawn\n")
    reader, writer = os.pipe()
    os.close(reader)
    with Path("lines").open() as lines, os.fdopen(writer) as pipe:
        done = process("play", stdin=lines, stdout=pipe)
    assert (done.returncode, done.stderr) == (3, "")
    assert "Dawn" not in combat("history")


@posix_only
@pytest.mark.parametrize("arguments", ["run -", "roster -", "import -", "play"])
def test_input_that_is_closed_or_unreadable_counts_as_empty(process, arguments):
    with Path("write-only").open("w") as write_only:
        ways = [{}, {"preexec_fn": partial(os.close, 0)}, {"stdin": write_only}]
        empty, *others = [process(arguments, **way) for way in ways]
    assert "Traceback" not in empty.stderr
    for done in others:
        assert (done.returncode, done.stderr) == (empty.returncode, empty.stderr)


@pytest.mark.parametrize(("error", "status"), [("KeyboardInterrupt", 130), ("ValueError", 3)])
def test_ctrl_c_or_a_bug_after_a_write_does_not_exit_with_1(process, combat, error, status):
    before = f"import click\ndef fail(*_, **__): raise {error}\nreal = click.echo\n"
    before += "click.echo = lambda *a, **k: (real if k.get('err') else fail)(*a, **k)"
    assert process("record note Dusk", before).returncode == status
    assert "Dusk" in combat("history")


@posix_only
@pytest.mark.parametrize("options", [*(f"-f {n}" for n in format_names()), "-f script -o /dev/tty"])
def test_no_export_sends_a_code_to_a_terminal(process, combat, options):
    import pexpect

    combat(["record", "note", "red \x1b[31m bell \x07 csi \x9b backwards \u202e"])
    shown = pexpect.run(
        f"{sys.executable} -m cli export {options}",
        env=os.environ | {"NO_COLOR": "1"},
        timeout=None,
    ).decode()
    assert "backwards" in shown
    assert not set(shown) & set("\x1b\x07\x9b\u202e")


def test_a_script_in_a_pipe_keeps_its_codes(process, combat):
    combat(["record", "note", "red \x1b[31m"])
    assert "red \x1b[31m" in process("export -f script").stdout
