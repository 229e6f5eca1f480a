import json
from pathlib import Path

import pytest


@pytest.fixture
def follow(combat, duel, monkeypatch):
    """Follows while the commands are run, one between each two looks at the log."""

    def run(options, *commands):
        from cli import following

        waiting = list(commands)

        def between_looks(seconds):
            if not waiting:
                raise KeyboardInterrupt
            combat(waiting.pop(0))

        clock = type("Clock", (), {"sleep": staticmethod(between_looks)})
        monkeypatch.setattr(following, "time", clock)
        return combat(f"show --follow {options}")

    return run


def test_each_change_is_one_line_of_json(follow):
    said = follow("--json", "record aim", "history", "undo")
    assert [json.loads(line)["step"] for line in said.splitlines()] == [3, 4, 3]


def test_it_goes_on_to_a_new_fight_unless_one_was_named(follow):
    assert "Second" in follow("", "new Second rules=freeform")
    assert "Third" not in follow("--fight Duel", "new Third rules=freeform")


def test_it_outlasts_a_rename_and_an_archive(follow):
    assert "Brawl" in follow("--fight Duel", "fights --rename Brawl")
    assert "Brawl" in follow("", "fights --archive", "fights")


def test_the_players_screen_keeps_secrets(follow):
    said = follow(
        "--for players",
        "record note Ambush secret=yes",
        "record add Troll ws=40 ag=20 w=29 init=1 secret=yes",
    )
    assert "Troll" in said
    assert "Ambush" not in said
    assert "29/29" not in said


def test_it_cannot_follow_the_past(combat, duel):
    assert "--at" in combat("show --follow --at 2", status=2)


def test_a_terminal_keeps_up_until_ctrl_c(terminal, duel, combat):
    screen = terminal("show", "--follow")
    screen.shows("Gertrude is due")
    combat("record attack gob1 hit=31 damage=7")
    screen.shows("1/8")
    screen.shows("Gertrude attacks Goblin 1")
    screen.press("\x03")
    assert screen.ends() == 0
    assert [path.name for path in Path().iterdir()] == ["combat.db"]
