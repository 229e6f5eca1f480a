"""Parses a TOML roster: `[Gertrude]`, `[fighters.Gertrude]`, or `[[fighter]]` with a name."""

import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from combat_es.errors import Refused
from combat_es.language.words import storable
from combat_es.model.data import spelled
from combat_es.roster.cells import ParsedRoster, Record
from combat_es.roster.headers import Headers
from combat_es.roster.problems import gathered
from combat_es.spelling import folded

GROUP_TABLES = ("fighter", "fighters", "roster")
"""The names of tables that group fighters, and are not fighters themselves."""

_PLAIN_QUOTES = str.maketrans("“”„\u00a0", '""" ')


def parse(headers: Headers, text: str) -> ParsedRoster:
    """A record for each fighter's table."""
    records: list[Record] = []
    warnings: list[str] = []
    try:
        for table_at, title, table in _tables(_load(text), warnings):
            records.append(_record(headers, table_at, title, table))
    except RecursionError:
        raise Refused("Its tables are nested too deeply.", "Give each fighter a table.") from None
    return ParsedRoster(records, list(dict.fromkeys(warnings)))


def _load(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        # A word processor curls the quotation marks.
        if (plain := text.translate(_PLAIN_QUOTES)) != text:
            return _load(plain)
        raise Refused(
            f"This is not TOML: {error}.",
            'Write each fighter as ["Old Tom"], once, and below it lines such as side = "party". '
            "All but plain numbers need quotation marks.",
        ) from None


def _tables(
    document: Mapping[str, Any], warnings: list[str]
) -> Iterator[tuple[str, str, Mapping[str, Any]]]:
    """For each fighter: where the table is, its title, and the table."""
    for key, value in document.items():
        if isinstance(value, dict):
            holds_tables = all(isinstance(each, dict) for each in value.values())
            if holds_tables and folded(key) in GROUP_TABLES:
                yield from ((f"[{key}.{name[:60]}]", name, each) for name, each in value.items())
            else:
                yield f"[{key[:60]}]", key, value
        elif isinstance(value, list) and all(isinstance(each, dict) for each in value):
            for number, each in enumerate(value, 1):
                yield f"[[{key[:60]}]] number {number}", "", each
        else:
            warnings.append(f'"{key[:60]}" is in no fighter\'s table, and was left out.')


def _record(headers: Headers, table_at: str, title: str, table: Mapping[str, Any]) -> Record:
    problems: list[Refused] = []
    values = []
    for key, value in _flat(table):
        with gathered(problems, f"{table_at}, {key[:60]}"):
            # What is left out need not be readable.
            is_wanted = isinstance(value, str | int) or headers.meanings((key,))[0].fields
            values.append((key, _text(value) if is_wanted else ""))
    record = headers.record(table_at, values, name=title)
    record.problems.extend(problems)
    return record


def _flat(table: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{within}{key}.")
        else:
            yield storable(within + key), value


def _text(value: object) -> str:
    if isinstance(value, dict):
        raise Refused("A list cannot hold tables here.", "Write a weapon's fields like bow.damage.")
    if isinstance(value, list):
        return ",".join(map(_text, value))
    if isinstance(value, int) and value.bit_length() > 64:
        raise Refused("That number is too large.")
    return spelled(value) if isinstance(value, bool) else str(value)
