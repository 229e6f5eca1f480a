"""Every command's JSON fits the schema that is published for it."""

import json

import pytest

from docs import generate
from docs.schemas.generate import FOLDER, shapes_by_command
from tests.support.games import FIXTURES

jsonschema = pytest.importorskip("jsonschema", exc_type=ImportError)

SCHEMA = json.loads((FOLDER / "commands.json").read_text(encoding="utf-8"))
REPORTS = (
    *("show", "history", "replay", "why", "why 1", "whatif", "whatif --drop last", "luck"),
    *("verify", "rulings", "fights", "rules", "rules --systems", "export"),
)


def check(combat, typed, **named):
    printed = json.JSONDecoder().raw_decode(combat(f"{typed} --json", **named))[0]
    jsonschema.validate(printed, SCHEMA | {"$ref": f"#/$defs/{typed.split()[0]}"})


def test_every_command_that_prints_json_has_a_shape():
    commands = generate.commands().items()
    printing = {name for name, each in commands if any("--json" in p.opts for p in each.params)}
    assert printing == set(shapes_by_command())


@pytest.mark.parametrize("name", ["the-mill", "any-game", "landing-pad", "templars"])
@pytest.mark.parametrize("viewer", ["referee", "players"])
def test_reports_fit(combat, name, viewer):
    check(combat, f"run {(FIXTURES / f'{name}.fight').as_posix()!r} --for {viewer}")
    for typed in REPORTS:
        check(combat, f"{typed} --for {viewer}")


def test_writes_fit(combat):
    for typed in (
        "new Road rules=wfrp2",
        "record add Ann like=sellsword side=a fortune=1",
        "record add Bob like=sellsword side=b",
        "record start init=9,1",
        "odds Ann attack Bob",
        "odds roll 2d6",
        "simulate --runs 5 --with fury=off",
        "whatif --play-out --runs 5",
        "whatif Ann.ws=50 --play-out --runs 5",
        "record Ann attack Bob hit=99 fortune=later",
        "answer yes 10",
        "record expect round=1",
        "why Ann fortune",
        "undo",
        "redo",
        "rewind 3",
        "amend Ann.ws=50 --yes",
        "history --all",
    ):
        check(combat, typed)
    check(combat, "roster -", input="name,ag,initiative\nCat,30,1\n")
    combat("export -o all.jsonl")
    check(combat, "import all.jsonl --log other.db")
