import os
import shlex
import subprocess
import sys

import pytest

from tests.support.games import FIXTURES


@pytest.fixture
def process(combat):
    """Runs `combat ARGUMENTS` as a process, on a log with one fight. Its output is captured."""
    combat("run -", input="fight Yard rules=freeform\nadd Kim hp=9")

    def run(arguments, before="", **streams):
        program = f"{before}\nfrom combat_launcher import main\nmain()"
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.run(
            [sys.executable, "-c", program, *shlex.split(arguments)],
            env=os.environ | {"PYTHONPATH": str(FIXTURES.parent)},
            text=True,
            **pipes | streams,
        )

    return run
