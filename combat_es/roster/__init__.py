"""Reading fighters from a roster: a CSV file with a row each, or a TOML file with a table each."""

import re
from collections.abc import Mapping

from combat_es.files import with_newlines
from combat_es.kit.system import System
from combat_es.roster import from_csv, from_toml
from combat_es.roster.headers import Headers
from combat_es.roster.to_fighters import Roster, build_roster

__all__ = ["Roster", "read"]

_TOML_TABLE = re.compile(r"^[ \t]*\[.+\][ \t]*(#.*)?\n(\s|#.*\n)*+[^\n=]+=", re.MULTILINE)


def read(system: System, present: Mapping[str, str], text: str, source: str) -> Roster:
    """The fighters in a roster's text, which is CSV or TOML.

    `present` names the fighters already in the fight, by id. `source` is the file's name, whose
    suffix decides the format if it is a known one.
    """
    text = with_newlines(text.lstrip("\ufeff"))
    headers = Headers(system)
    suffix = source.rpartition(".")[2].lower()
    if suffix == "toml" or (suffix not in ("csv", "tsv") and _TOML_TABLE.search(text[:10_000])):
        return build_roster(system, present, from_toml.parse(headers, text))
    return build_roster(system, present, from_csv.parse(headers, text))
