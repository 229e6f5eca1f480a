"""Writes the JSON Schemas from the structs: `python -m docs.schemas.generate`."""

import json
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

import cli.commands
import projections.json
from combat_es.model.events import FORMAT, Entry, Event
from combat_es.transfer.jsonl import Cover, Heading
from projections.json.shapes import SHAPES

FOLDER = Path(__file__).parent

_LINES = {"Heading": Heading, "Cover": Cover, "Entry": Entry[Event]}


def schemas() -> dict[Path, str]:
    """Each schema's file, with what it should hold."""
    return {
        FOLDER / "event.json": _schema("A stored event", ["Entry"]),
        FOLDER / "export-line.json": _schema("One line of a jsonl export", list(_LINES)),
        FOLDER / "commands.json": _commands(),
    }


def _schema(title: str, kinds: list[str]) -> str:
    _, found = msgspec.json.schema_components([_LINES[kind] for kind in kinds])
    # A generic struct is named after every member of its union.
    named = {("Entry" if name.startswith("Entry") else name): each for name, each in found.items()}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{title}, in log format {FORMAT}",
        "oneOf": [{"$ref": f"#/$defs/{kind}"} for kind in kinds],
        "$defs": {name: _tidied(name, named[name]) for name in sorted(named)},
    }
    return json.dumps(schema, indent=2) + "\n"


def shapes_by_command() -> dict[str, list[type]]:
    """Every shape that is marked `printed_by`, whether beside its renderer or its command."""
    for package in (projections.json, cli.commands):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    return {name: sorted(SHAPES[name], key=lambda shape: shape.__name__) for name in sorted(SHAPES)}


def _commands() -> str:
    """One definition for each command, under its name, beside those of the shapes."""
    printed = shapes_by_command()
    shapes = list(dict.fromkeys(shape for each in printed.values() for shape in each))
    references, found = msgspec.json.schema_components(shapes)
    reference = dict(zip(shapes, references, strict=True))
    commands = {name: {"anyOf": [reference[s] for s in each]} for name, each in printed.items()}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "What each command prints with --json. Later releases may add keys.",
        "$defs": commands | {name: _tidied(name, found[name]) for name in sorted(found)},
    }
    return json.dumps(schema, indent=2) + "\n"


def _tidied(name: str, definition: dict[str, Any]) -> dict[str, Any]:
    """Versions of Python indent a docstring differently."""
    tidy = {**definition, "title": name}
    if "description" in tidy:
        tidy["description"] = " ".join(tidy["description"].split())
    return tidy


if __name__ == "__main__":
    for path, text in schemas().items():
        path.write_text(text, encoding="utf-8", newline="\n")
