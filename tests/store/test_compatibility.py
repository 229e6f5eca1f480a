"""A log written in format 1 must open for good. The values here are worked from the rules."""

import json
import shutil
from typing import get_args

import pytest
from jsonschema import Draft202012Validator

from combat_es import Fight, open_log
from combat_es.model.events import Declared, Event
from combat_es.model.lines import Line
from docs.schemas.generate import FOLDER, schemas
from tests.store.support import exported
from tests.support.games import FIXTURES
from tests.support.random_play import rule_systems


@pytest.fixture
def path(tmp_path):
    return shutil.copy(FIXTURES / "format-1.db", tmp_path / "combat.db")


@pytest.fixture
def log(path):
    with open_log(path) as log:
        yield log


def test_it_holds_every_kind_of_event_and_line_and_every_system(log):
    events = [entry.event for each in log.fights() for entry in Fight(log, each.id).events()]
    assert {type(event) for event in events} == set(get_args(Event))
    assert {type(e.line) for e in events if isinstance(e, Declared)} == set(get_args(Line))
    assert {each.rules for each in log.fights()} == {*rule_systems(), "freeform"}


def is_intact(fight):
    """Whether the chain holds, and only steps from an earlier version of the rules have drifted."""
    verified = fight.verify()
    versions = {drift.stored.rules_version for drift in verified.drift}
    return verified.chain_holds and fight.system.version not in versions


def test_every_fight_verifies_and_can_be_replayed(combat, log):
    for each in log.fights():
        assert is_intact(Fight(log, each.id))
        for command in ("replay", "history --all", "export --detail full"):
            combat(["--fight", each.id, *command.split()])


@pytest.mark.parametrize(
    ("fight", "fighter", "fields"),
    [
        # The amended parry fails, and she loses 6 + 4 - 3 of her 12.
        ("Gertrude and the roadwardens", "Gertrude", {"wounds": 5}),
        ("The riposte", "Cultist", {"injury": 18, "out": True}),
        ("The landing pad", "Ork", {"wounds": 7, "fatigue": 2}),
        ("Three orks", "Ork 3", {"moved": 7, "broken": True}),
        ("Golem", "Templars", {"figures": 3, "lost": 1}),
        ("Mutants, old rules", "Mutants", {"figures": 3, "lost": 2}),
        ("The tavern", "Thug 1", {"hp": 1}),
    ],
)
def test_each_fight_ends_as_its_rules_say(log, fight, fighter, fields):
    assert fields.items() <= log.fight(fight).state["fighters"][fighter].items()


def test_the_ruling_and_the_listings_are_kept(log):
    assert [each.options for each in log.precedents()] == [{"riposte": "margin-under-half"}]
    tavern = log.listing("The tavern")
    assert (tavern.session, tavern.archived) == ("Winter", True)


def test_its_rewind_can_still_be_redone(log):
    tavern = log.fight("The tavern")
    assert list(tavern.state["fighters"]) == ["Zoë", "Thug 1", "Thug 2"]
    tavern.redo()
    assert [step.number for step in tavern.chronicle.steps] == list(range(9))
    assert list(tavern.state["fighters"]) == ["Zoë", "Thug 1"]


def test_its_waiting_exchange_can_still_be_answered(log):
    road = log.fight("Gertrude")
    assert [step.number for step in road.chronicle.steps[-3:]] == [8, 10, 9]
    assert road.state["waiting"] == {"who": "Gertrude", "key": "hit"}
    # 39 misses her 38.
    assert road.answer("39").question is None
    assert is_intact(road)


def test_its_export_imports_unchanged(combat, path):
    combat("--log copy.db import -", input=exported(path))
    assert exported("copy.db") == exported(path)


def test_the_published_schemas_are_fresh():
    for file, text in schemas().items():
        assert file.read_text(encoding="utf-8") == text, "Run `python -m docs.schemas.generate`."


def validator(name):
    schema = json.loads((FOLDER / name).read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def test_the_schemas_accept_every_line_and_refuse_a_wrong_one(path):
    lines, events = validator("export-line.json"), validator("event.json")
    for line in map(json.loads, exported(path).splitlines()):
        lines.validate(line)
    events.validate(line)
    for wrong in ({"type": "exploded"}, {"type": "rewound"}, {"type": "rewound", "step": "4"}):
        assert not events.is_valid({**line, "event": wrong})


def test_the_format_page_describes_every_event():
    page = (FOLDER.parent / "format.md").read_text(encoding="utf-8")
    for event in get_args(Event):
        assert f"| `{event.__struct_config__.tag}` |" in page
