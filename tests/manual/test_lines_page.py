import re
from pathlib import Path

from tests.support.games import Game

PAGE = Path(__file__).parents[2] / "docs" / "lines.md"


def test_the_example_of_every_line_runs():
    script = re.search(r"```\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert {name: sheet["wounds"] for name, sheet in Game(script).state["fighters"].items()} == {
        "Gertrude": 9
    }
