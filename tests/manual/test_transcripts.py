"""The console blocks of the README and the tutorial show what the program really prints."""

import json
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CONSOLE_BLOCK = re.compile(r"^```console\n(.*?)^```", re.DOTALL | re.MULTILINE)
PROMPT = re.compile(r"^\$ combat ", re.MULTILINE)
LEFT_OUT = "..."
# The tutorial undoes and amends where the fixture is right first time, so the records differ.
OF_THE_RECORD = {"id", "step", "digest"}


def transcript(page):
    """Each command in the page's console blocks, with the lines of output shown for it."""
    for block in CONSOLE_BLOCK.findall((ROOT / page).read_text(encoding="utf-8")):
        before, *commands = PROMPT.split(block)
        assert not before, f"A console block in {page} does not begin with `$ combat`."
        for command in commands:
            arguments, *shown = command.splitlines()
            yield arguments, [line for line in shown if line != LEFT_OUT]


def first_missing(shown, output):
    """The first shown line that does not come after those before it in the output."""
    remaining = (line.rstrip() for line in output.splitlines())
    return next((line for line in shown if line not in remaining), None)


@pytest.fixture
def follow(combat, tmp_path):
    """Types a page's commands, and checks their status and output."""
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    shutil.copytree(ROOT / "benchmarks", tmp_path / "benchmarks")

    def run(page):
        commands = list(transcript(page))
        assert commands, f"{page} has no console block."
        for arguments, shown in commands:
            is_refused = any(line.startswith("Refused:") for line in shown)
            output = combat(arguments, status=1 if is_refused else 0)
            missing = first_missing(shown, output)
            assert missing is None, f"{page}: `combat {arguments}` now prints\n{output}"

    return run


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md", "docs/playing-on.md"])
def test_a_page_shows_what_its_commands_print(follow, page):
    follow(page)


def test_the_tutorial_ends_in_the_same_state_as_its_fixture(follow, combat):
    def state(log, fight):
        board = json.loads(combat(["--log", log, "--fight", fight, "show", "--json"]))
        return {key: value for key, value in board.items() if key not in OF_THE_RECORD}

    follow("docs/tutorial.md")
    combat("--log fixture.db run fixtures/evening.fight")
    for fight in ("The toll bridge", "The cellar"):
        assert state("combat.db", fight) == state("fixture.db", fight)


@pytest.mark.parametrize(
    ("shown", "missing"),
    [(["a", "c"], None), (["c", "a"], "a"), (["b", "b"], "b"), (["a", "d"], "d")],
)
def test_shown_lines_must_come_in_order(shown, missing):
    assert first_missing(shown, "a\nb\nc\n") == missing
