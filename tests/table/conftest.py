import os
import re
import sys
from pathlib import Path

import pytest

from tests.support.games import FIXTURES

PATIENCE = 60
WHERE_IS_THE_CURSOR = "\x1b[6n"
CODES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]|\r")

DUEL = """\
fight Duel rules=wfrp2
add Gertrude side=party ws=38 s=31 t=33 ag=37 w=12 weapon=sword bow.damage=3 bs=30
add Goblin count=3 side=goblins ws=25 s=30 t=30 ag=25 w=8
start Gertrude.init=7 goblins.init=4
"""


class Screen:
    """A program at a pseudo-terminal. Each prompt first asks where the cursor is."""

    def __init__(self, program, arguments, environment):
        import pexpect

        self._end = pexpect.EOF
        self.child = pexpect.spawn(
            program,
            arguments,
            env=environment,
            encoding="utf-8",
            timeout=PATIENCE,
            dimensions=(50, 140),
        )

    def prompt(self):
        """Wait for the next prompt, and return what was printed before it."""
        self.child.expect_exact(WHERE_IS_THE_CURSOR)
        printed = CODES.sub("", self.child.before)
        self.child.send("\x1b[20;1R")
        return printed

    def enter(self, *lines):
        printed = ""
        for line in lines:
            self.child.send(f"{line}\r")
            printed += self.prompt()
        return printed

    def press(self, keys):
        self.child.send(keys)

    def shows(self, text):
        self.child.expect_exact(text)
        return CODES.sub("", self.child.before)

    def ends(self):
        """Wait for the program to end, and return its status."""
        self.child.expect(self._end)
        self.child.close()
        return self.child.exitstatus


@pytest.fixture
def terminal(combat):
    """Starts `combat ARGUMENTS`, or another program, in the folder of the `combat` fixture."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    screens = []

    def start(*arguments, program=None):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        own = {"TERM": "xterm", "PATH": path, "PYTHONUTF8": "1", "HOME": str(Path.cwd())}
        environment = os.environ | own | {"PYTHONPATH": str(FIXTURES.parent)}
        words = list(arguments) if program else ["-m", "cli", *arguments]
        screens.append(Screen(program or sys.executable, words, environment))
        return screens[-1]

    yield start
    for screen in screens:
        screen.child.close(force=True)


@pytest.fixture
def duel(combat):
    """Gertrude is due against three goblins, in combat.db."""
    combat("run -", input=DUEL)


@pytest.fixture
def state(combat):
    import json

    return lambda *options: json.loads(combat(["show", "--json", *options]))
