"""The program starts only its own code, and its hints fit the way it was installed."""

import os
import shutil
import subprocess
import sys

import pytest

from combat_es.extras import install_hint
from tests.support.games import FIXTURES

STRANGER = "print('a stranger')\ndef main(): pass\n"


def test_other_packages_of_the_same_names_are_passed_over(process, tmp_path):
    for name in ("cli", "projections"):
        (tmp_path / name).mkdir()
        for module in ("__init__.py", "__main__.py"):
            (tmp_path / name / module).write_text(STRANGER)
    done = process("show", f"import sys; sys.path.insert(0, {str(tmp_path)!r})")
    assert "Kim" in done.stdout
    assert "stranger" not in done.stdout


@pytest.mark.parametrize("fate", ["kept", "replaced", "removed"])
def test_it_does_not_start_once_another_program_has_changed_its_files(tmp_path, fate):
    shutil.copytree(FIXTURES.parent / "combat_launcher", tmp_path / "combat_launcher")
    ours, module = b"def main(): print('ours')", tmp_path / "cli" / "__main__.py"
    record = tmp_path / "combat_es-1.0.0.dist-info" / "RECORD"
    for file in (module, record):
        file.parent.mkdir()
    module.with_name("__init__.py").touch()
    record.write_text(f"cli/__main__.py,sha256=x,{len(ours)}\ncli/__pycache__/a.pyc,,\n")
    if fate != "removed":
        module.write_bytes(ours if fate == "kept" else STRANGER.encode())
    command = [sys.executable, "-c", "from combat_launcher import main; main()"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == ((0, "ours\n") if fate == "kept" else (1, ""))
    assert ("pipx" in done.stderr) == (fate != "kept")


@pytest.mark.parametrize(
    ("file", "text", "command"),
    [
        ("pyvenv.cfg", "home = x\n", 'python -m pip install "psycopg'),
        ("pyvenv.cfg", "home = x\nuv = 0.9\n", 'uv pip install --python python "psycopg'),
        ("pipx_metadata.json", "{}", 'pipx inject combat-es "psycopg'),
        ("uv-receipt.toml", "", 'uv tool install "combat-es[postgres]'),
    ],
)
def test_the_hint_for_an_extra_uses_the_installers_tool(tmp_path, monkeypatch, file, text, command):
    environment = tmp_path / "combat-es"
    environment.mkdir()
    (environment / file).write_text(text)
    monkeypatch.setattr(sys, "prefix", os.fspath(environment))
    monkeypatch.setattr(sys, "executable", "python")
    hint = install_hint("postgres")
    assert hint.startswith(f"Add it with: {command}")
    assert "pytest" not in hint
