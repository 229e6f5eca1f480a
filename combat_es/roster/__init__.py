"""Reading fighters from a roster, in any of the formats of docs/rosters.md.

`formats` picks a `from_` module, which parses the file into records of text cells, with `headers`
naming their fields. `selection` picks among the records, and `to_fighters` makes fighters of them.
"""

from combat_es.errors import Refused
from combat_es.kit.system import System
from combat_es.limits import FILE_BYTES, at_most
from combat_es.model.state import State
from combat_es.roster import formats
from combat_es.roster.headers import Headers
from combat_es.roster.selection import Selection
from combat_es.roster.to_fighters import Roster, build_roster

__all__ = ["Roster", "Selection", "may_hold_secrets", "read"]


def read(
    system: System,
    state: State,
    content: str | bytes,
    source: str,
    selection: Selection,
    encoding: str | None = None,
) -> Roster:
    """The fighters that a roster would add to a fight. `source` is the file's name."""
    at_most(FILE_BYTES, len(content), f"bytes in {source}")
    warnings: list[str] = []
    content = formats.as_text(content, source, encoding, warnings.append)
    headers = Headers(system)
    try:
        parsed = selection.apply(formats.parse(headers, content, source))
        roster = build_roster(headers, state, parsed)
    except Refused as refusal:
        # A wrongly guessed encoding may be the cause.
        refusal.hint = " ".join(filter(None, [refusal.hint, *warnings]))
        raise refusal.at(source) from None
    roster.warnings[:0] = warnings
    return roster


def may_hold_secrets(content: str | bytes) -> bool:
    """Whether a roster may hide a fighter from the players. An archive is assumed to."""
    if isinstance(content, bytes):
        if content.startswith(formats.ZIP_MARKS):
            return True
        content = content.replace(b"\0", b"").decode("latin-1")
    return any(word in content.casefold() for word in ("secret", "unseen"))
