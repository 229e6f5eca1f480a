"""Writes the reference pages from the program itself: `python -m docs.generate`."""

import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from pkgutil import iter_modules
from textwrap import dedent

import click

from cli.main import combat
from combat_es import installed, systems
from combat_es.kit import System
from projections.reference import Subject
from projections.reference.topics import UNCHECKED, Item, Topic, origin, topics

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by `python -m docs.generate`. Edit the source, not this page. -->"

ORIGINS = (
    "Each action and rule says where it comes from: the source text that the system follows, the "
    "base game, our reading where those are silent, or this program. One marked **unchecked** is "
    "from the base game and has not been compared with its book."
)


def pages() -> dict[Path, str]:
    """Every generated page, with what it should hold."""
    names = sorted(module.name.replace("_", "-") for module in iter_modules(systems.__path__))
    built_in = [installed.system(name) for name in names]
    return {
        DOCS / "commands.md": _page(_commands()),
        DOCS / "rules" / "README.md": _page(_index(built_in)),
        **{DOCS / "rules" / f"{each.name}.md": _page(_system(each)) for each in built_in},
    }


def _page(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, (NOTICE, *blocks))) + "\n"


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = ([cell.replace("|", r"\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (headers, ["---"] * len(headers), *cells))


def _prose(text: str) -> str:
    """Keeps `--for` or `<name>` in a sentence from being read as markup."""
    return re.sub(r"(`[^`]*`)|([*<])", lambda found: found[1] or f"\\{found[2]}", text)


# Rule systems


def _index(built_in: Sequence[System]) -> Iterator[str]:
    yield "# Rule systems"
    yield "Choose one with `rules=` on the `fight` line. `combat rules SYSTEM` prints its page."
    rows = ([f"[`{each.name}`]({each.name}.md)", _prose(each.title)] for each in built_in)
    yield _table(["system", "game"], rows)
    yield "A club can [write its own](../writing-a-system.md)."


def _system(system: System) -> Iterator[str]:
    yield f"# `{system.name}`: {_prose(system.title)}"
    yield _prose(system.credit)
    yield ORIGINS
    for topic in topics(Subject.of(system)):
        yield from (f"## {topic.name.capitalize()}", _prose(topic.intro), _topic(topic))


def _topic(topic: Topic) -> str:
    if topic.name == "fighters":
        rows = ([f"`{entry.names[0]}`", f"`{entry.summary}`"] for entry in topic.entries)
        return _table(["kind", "fields"], rows)
    first = topic.entries[0]
    headings = [
        heading
        for heading in first.facts
        if heading != "usage" and any(entry.facts[heading] for entry in topic.entries)
    ]
    headers = [topic.name.removesuffix("s"), "meaning", *headings, *["from"] * bool(first.origin)]
    return _table(headers, (list(_row(entry, headings)) for entry in topic.entries))


def _row(entry: Item, headings: Sequence[str]) -> Iterator[str]:
    yield ", ".join(f"`{entry.facts.get('usage', name)}`" for name in entry.names)
    yield _prose(entry.summary)
    yield from (_prose(entry.facts[heading]) for heading in headings)
    if entry.origin:
        yield origin(entry).replace(UNCHECKED, f"**{UNCHECKED}**")


# Commands


def commands() -> dict[str, click.Command]:
    root = click.Context(combat)
    found = {name: combat.get_command(root, name) for name in combat.list_commands(root)}
    return {name: command for name, command in found.items() if command and not command.hidden}


def _commands() -> Iterator[str]:
    yield "# Commands"
    yield "`combat COMMAND --help` prints the same. These options go before or after any command:"
    root = click.Context(combat, info_name="combat")
    yield _options(root, only=("location", "fight_name"))
    yield (
        "The exit status is 0 when a command is done or left waiting, 1 when it is refused or a "
        "check fails, and 2 for wrong usage. A refusal stores nothing."
    )
    every = commands()
    rows = ([f"[`{name}`](#{name})", _paragraphs(every[name])[0]] for name in every)
    yield _table(["command", "does"], rows)
    for name, command in every.items():
        context = click.Context(command, parent=root, info_name=name)
        usage = " ".join(("combat", name, *command.collect_usage_pieces(context)))
        yield from (f"## {name}", f"`{usage}`", *_paragraphs(command), _options(context))


def _paragraphs(command: click.Command) -> list[str]:
    """A command's help. Where click keeps a paragraph's layout, so does the page."""
    blocks = []
    for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
        if not paragraph.startswith("\b"):
            blocks.append(_prose(" ".join(paragraph.split())))
            continue
        lines = paragraph.splitlines()[1:]
        if lines[0].endswith(":"):
            blocks.append(lines.pop(0))
        blocks.append("\n".join(("```", dedent("\n".join(lines)), "```")))
    return blocks


def _options(context: click.Context, only: Sequence[str] = ()) -> str:
    options = [
        option
        for option in context.command.params
        if isinstance(option, click.Option) and (not only or option.name in only)
    ]
    records = filter(None, (option.get_help_record(context) for option in options))
    rows = [[f"`{flags}`", _prose(" ".join(help.split()))] for flags, help in records]
    return _table(["option", "meaning"], rows) if rows else ""


def main() -> None:
    fresh = pages()
    for stale in set(DOCS.glob("rules/*.md")) - fresh.keys():
        stale.unlink()
    for path, text in fresh.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
