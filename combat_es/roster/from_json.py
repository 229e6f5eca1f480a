"""Parses a JSON roster: one fighter, a list of them, or an object that holds them."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from combat_es.errors import Refused
from combat_es.limits import at_most
from combat_es.model.data import spelled
from combat_es.roster import from_foundry, limits
from combat_es.roster.cells import ParsedRoster, Record, RosterCell
from combat_es.roster.headers import Headers, spaced

SECTIONS = ("attributes", "characteristics", "fields", "main profile", "profile",
            "secondary profile", "statistics", "stats")  # fmt: skip
"""The keys of objects that only gather a fighter's fields."""

_SPACE = re.compile(r"\s*")


def parse(headers: Headers, text: str) -> ParsedRoster:
    """A record for each fighter's object."""
    documents = _documents(text)
    parsed = ParsedRoster([])
    whole = documents[0] if len(documents) == 1 else documents
    for number, (title, found) in enumerate(_fighters(headers, whole, parsed.warnings), 1):
        at_most(limits.ROWS, number, "fighters in a file")
        if from_foundry.is_document(found):
            parsed.records.extend(from_foundry.records(headers, found, parsed.warnings))
        else:
            parsed.records.append(_record(headers, title, found, number))
    if not any(record.name for record in parsed.records):
        what = from_foundry.describe(whole) or "JSON, but nothing in it is a fighter with a name"
        raise Refused(f"This is {what}.", 'Export an actor, or write [{"name": "Ann"}].')
    return parsed


def _documents(text: str) -> list[Any]:
    """The file's one value, or its several where it has one on each line."""
    at_most(limits.PARTS, sum(map(text.count, "[{,\n")), "values in JSON")
    decoder = json.JSONDecoder(object_pairs_hook=_object, strict=False)
    documents, at = [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            document, at = decoder.raw_decode(text, space.end())
            documents.append(document)
    except RecursionError:
        at_most(limits.DEPTH, limits.DEPTH + 1, "levels of nesting")
    except ValueError as error:
        raise Refused(f"This is not valid JSON: {error}.", "Mend it or export it again.") from None
    level, depth = documents, 0
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        at_most(limits.DEPTH, depth, "levels of nesting")
        level = [v for each in level for v in (each.values() if isinstance(each, dict) else each)]
    return documents


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (first := found.setdefault(key, value)) is not value and first != value:
            raise Refused(f"{json.dumps(key[:60])} is given twice in one object.", "Give it once.")
    return found


def _fighters(
    headers: Headers, value: Any, warnings: list[str], title: str = ""
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each fighter's object, with the key that it is under, if that may be its name."""
    if isinstance(value, list):
        for each in value:
            yield from _fighters(
                headers, {"name": each} if isinstance(each, str) else each, warnings
            )
    elif isinstance(value, dict) and _is_fighter(headers, value, title):
        yield title, value
    elif isinstance(value, dict):
        for key, each in value.items():
            # In {"Ogre": {"Basic Profile": {...}}} the name is the outer key.
            name = title if not key or spaced(key).endswith("profile") else key
            found = list(_fighters(headers, each, warnings, name)) if _holds_objects(each) else []
            if not found:
                warnings.append(f"{json.dumps(key[:60])} is no fighter, and was left out.")
            yield from found


def _holds_objects(value: Any) -> bool:
    return isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(each, dict) for each in value)
    )


def _is_fighter(headers: Headers, value: Mapping[str, Any], title: str) -> bool:
    """Whether an object is one fighter, and not a party with a name and a list of members."""
    if from_foundry.is_document(value):
        return True
    keys = tuple(key for key, each in value.items() if not _holds_objects(each))
    is_named = any(meaning.fields == ["name"] for meaning in headers.meanings(keys))
    if any(spaced(key) in SECTIONS for key in value) or any(map(headers.is_statistic, keys)):
        return True
    has_members = any(isinstance(each, list) and _holds_objects(each) for each in value.values())
    return not has_members and (is_named or bool(title and keys and headers.system.any_action))


def _record(headers: Headers, title: str, found: Mapping[str, Any], number: int) -> Record:
    values, ticked = [], []
    for key, value in _flat(found):
        listed_in = _list_that_has(headers, key) if isinstance(value, bool) else None
        if listed_in and value:
            ticked.append(listed_in)
        # Other programs save every flag that they have. One that is off and unknown says nothing.
        elif value is not None and (value is not False or headers.meanings((key,))[0].fields):
            values.append((key, _text(value)))
    name = headers.record("", values, name=title).name
    where = f"fighter {number}" + f" ({name[:60]})" * bool(name)
    record = headers.record(where, values, name=title)
    for field in dict(ticked):
        words = ",".join(word for each, word in ticked if each == field)
        record.cells.append(RosterCell(field, words, where, is_optional=True))
    # Keys in different objects may be alike.
    return replace(record, may_repeat=bool(title))


def _list_that_has(headers: Headers, key: str) -> tuple[str, str] | None:
    """For a flag such as `DodgeBlow`, the list field that may hold it, and its word there."""
    word = spaced(key).replace(" ", "-")
    if not headers.known(key):
        for name, field in headers.system.fields.items():
            if field.entry.is_list and word in field.kind.suggestions:
                return name, word
    return None


def _flat(found: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in found.items():
        if not isinstance(value, dict):
            yield within + key, value
        elif not within and spaced(key) in SECTIONS:
            yield from _flat(value)
        elif (number := from_foundry.number(value)) is not None:
            yield within + key, number
        else:
            yield from _flat(value, f"{within}{key[:200]}.")


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_text, value))
    if isinstance(value, dict):
        return _text(value.get("name", ""))
    return spelled(value) if isinstance(value, bool) else str(value)
