"""A log written in format 2 must open for good. The values here are worked from the rules."""

import json
import shutil

import pytest

from combat_es import Fight, open_log
from combat_es.api.seats import Seats
from tests.store.support import exported, rows, sql
from tests.store.test_compatibility import is_intact, validator
from tests.support.games import FIXTURES


@pytest.fixture
def path(tmp_path):
    return shutil.copy(FIXTURES / "format-2.db", tmp_path / "combat.db")


@pytest.fixture
def log(path):
    with open_log(path) as log:
        yield log


def test_every_fight_verifies_and_can_be_replayed(combat, log):
    for each in log.fights():
        assert is_intact(Fight(log, each.id))
        for command in ("replay", "history --all", "export --detail full"):
            combat(["--fight", each.id, *command.split()])


def test_the_wounds_conditions_and_rulings_are_kept(combat, log):
    # She loses 7 - 3 of her 12, and is healed by 1.
    assert log.fight("The camp").state["fighters"]["Ann"]["wounds"] == 9
    assert "Big shields" in combat("rulings")
    board = combat(["--fight", "The ford", "show", "--for", "players"])
    assert "prone, lost finger" in board
    assert "burning for 2 rounds" in board
    assert "Troll" not in board


def test_the_seats_are_kept(log):
    seats = Seats(log)
    assert [(each.name, each.fighters) for each in seats.all() if each.role != "referee"] == [
        ("Jo", ("Ann",))
    ]
    assert [each.name for each in seats.requests()] == ["Sam"]


def test_its_waiting_exchange_can_still_be_answered(log):
    camp = log.fight("The camp")
    # 41 misses her 40.
    assert camp.answer("41").question is None
    assert is_intact(camp)


def test_an_amendment_still_finds_the_fight_that_kept_a_fighter(combat, log):
    combat(["--fight", "The ford", "amend", "2:w=14", "--carry", "--yes", "--reason", "misread"])
    assert log.fight("The camp").state["fighters"]["Ann"]["wounds"] == 11


def test_its_export_fits_the_schema_and_imports_unchanged(combat, path):
    lines = validator("export-line.json")
    for line in exported(path).splitlines():
        lines.validate(json.loads(line))
    combat("--log copy.db import -", input=exported(path))
    assert exported("copy.db") == exported(path)


def test_a_format_1_log_becomes_format_2_at_its_first_write_and_no_row_changes(combat, tmp_path):
    path = shutil.copy(FIXTURES / "format-1.db", tmp_path / "combat.db")
    before = rows(path)
    combat("--fight Golem show")
    assert sql(path, "PRAGMA user_version") == [(1,)]
    combat("--fight Golem record note Later")
    assert sql(path, "PRAGMA user_version") == [(2,)]
    assert before.items() < rows(path).items()
