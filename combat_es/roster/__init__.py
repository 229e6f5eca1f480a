"""Reading fighters from a roster: a CSV file with a row each, or a TOML file with a table each."""

import re
from collections.abc import Mapping

from combat_es.errors import Refused
from combat_es.files import decoded, with_newlines
from combat_es.kit.system import System
from combat_es.roster import from_csv, from_toml
from combat_es.roster.cells import ParsedRoster
from combat_es.roster.headers import Headers
from combat_es.roster.selection import Selection
from combat_es.roster.to_fighters import Roster, build_roster

__all__ = ["Roster", "Selection", "may_hold_secrets", "read"]

_TOML_TABLE = re.compile(r"^[ \t]*\[.+\][ \t]*(#.*)?\n(\s|#.*\n)*+[^\n=]+=", re.MULTILINE)


def read(
    system: System,
    present: Mapping[str, str],
    content: str | bytes,
    source: str,
    selection: Selection,
    encoding: str | None = None,
) -> Roster:
    """The fighters in a roster, which is CSV or TOML.

    `present` names the fighters already in the fight, by id. `source` is the file's name, whose
    suffix decides the format if it is a known one.
    """
    warnings: list[str] = []
    if isinstance(content, bytes):
        content = decoded(content, source, encoding=encoding, warn=warnings.append)
    text = with_newlines(content.lstrip("\ufeff"))
    suffix = source.rpartition(".")[2].lower()
    is_toml = suffix == "toml" or (
        suffix not in ("csv", "tsv") and _TOML_TABLE.search(text[:10_000])
    )
    try:
        parsed = (from_toml if is_toml else from_csv).parse(Headers(system), text)
        records = selection.apply(parsed.records)
        return build_roster(system, present, ParsedRoster(records, warnings + parsed.warnings))
    except Refused as refusal:
        raise refusal.at(source) from None


def may_hold_secrets(content: str | bytes) -> bool:
    """Whether a roster may hide a fighter from the players. An archive is assumed to."""
    if isinstance(content, bytes):
        if content.startswith(b"PK"):
            return True
        content = content.replace(b"\0", b"").decode("latin-1")
    return any(word in content.casefold() for word in ("secret", "unseen"))
