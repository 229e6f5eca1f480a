import math
import shlex

import pytest
from click.testing import CliRunner
from hypothesis import settings

from cli import progress
from cli.main import combat as combat_group

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_progress_lines(monkeypatch):
    """Whether one is printed depends on the speed of the machine."""
    monkeypatch.setattr(progress, "QUIET_SECONDS", math.inf)


@pytest.fixture
def combat(tmp_path, monkeypatch):
    """Runs `combat ARGUMENTS` in an empty folder, checks its status and returns its output."""
    monkeypatch.chdir(tmp_path)
    for name in ("COMBAT_LOG", "COMBAT_FIGHT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COMBAT_AUTHOR", "referee")

    def run(arguments, *, status=0, input=None):
        words = shlex.split(arguments) if isinstance(arguments, str) else list(map(str, arguments))
        result = CliRunner().invoke(combat_group, words, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run
