"""Reading `auto [WHO]`, the line that hands turns to the fighters' tactics."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from combat_es.errors import Refused
from combat_es.kit.kinds import FLAG
from combat_es.kit.system import System
from combat_es.language import parser
from combat_es.language.who import who
from combat_es.language.words import Words, split
from combat_es.model.state import State
from combat_es.model.step import Step


class AutoLine(Struct, frozen=True):
    """`fighters` is empty for whoever is due. The other fields go on each line that is played."""

    fighters: tuple[str, ...]
    reason: str
    secret: bool
    quiet: bool


def has_other_meaning(system: System, state: State, earlier: Sequence[Step], typed: Words) -> bool:
    """Whether the line is an ordinary one, as `auto pass` is for a fighter called Automaton."""
    with suppress(Refused):
        parser.declaration(system, state, earlier, 0, split(typed.text))
        return True
    return False


def auto_line(state: State, earlier: Sequence[Step], typed: Words) -> AutoLine:
    reason = (typed.take("reason") or "").strip()
    secret, quiet = (bool(FLAG.read(key, typed.take(key) or "no")) for key in ("secret", "quiet"))
    if typed.pairs:
        raise Refused(
            f"`auto` takes no {typed.pairs[0].name[:60]}=.",
            "Give a fighter tactics= or targets= with `set`, and dice when they are asked for.",
        )
    named = who(typed.words[1:], state, earlier) if len(typed.words) > 1 else ()
    return AutoLine(named, reason, secret, quiet)
