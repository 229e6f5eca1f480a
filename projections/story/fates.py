"""What became of each fighter: who died, who was saved and who fled."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from combat_es.model import lines
from combat_es.model.chronicle import Chronicle
from combat_es.model.events import Resolved
from combat_es.model.rulebook import Rulebook
from combat_es.model.step import Step

How = Literal["dead", "destroyed", "saved", "unconscious", "out", "fled", "left", "unseen"]

STATES: dict[How, str] = {
    "dead": "dead",
    "destroyed": "wiped out",
    "saved": "out of the fight, but alive",
    "unconscious": "unconscious",
    "out": "out of the fight",
    "fled": "fled",
    "left": "left the fight",
    "unseen": "out of sight",
}
"""How the list at the end of a story gives each fate."""

TOLLS: dict[How, str] = {
    "dead": "{} died",
    "destroyed": "{} perished",
    "saved": "{} cheated death",
    "unconscious": "{} lay senseless",
    "out": "{} went down",
    "fled": "{} fled",
    "left": "{} left the fight",
}
"""How a sentence gives it."""

_SIGNS: dict[How, str] = {
    "saved": r"alive|survives",
    "dead": r"kill(s|ed)|slain|dead|die[sd]|death",
    "destroyed": r"the end of|wiped out|destroyed",
    "unconscious": r"unconscious|passe[sd] out|knocked out|collapses|shock|senseless",
    "fled": r"flees?|fled|fleeing|runs?|ran|rout(s|ed)?|escape[sd]?|bolt(s|ed)",
}
"""The words, in an outcome's plain phrase or a line's reason, that say how someone went out."""


class Fate(Struct, frozen=True):
    """How a fighter came to be out of the fight, on which `step`, and `by` whose hand."""

    how: How
    step: int
    by: str | None = None
    reason: str = ""


def fates(fight: Chronicle) -> dict[str, Fate]:
    """The fates of those who are no longer fighting, by id, in the order that they met them."""
    found: dict[str, Fate] = {}
    routs: dict[str, tuple[Fate, list[str]]] = {}
    flags: dict[str, dict[str, bool]] = {}
    for step in fight.steps:
        for resolved in step.resolutions:
            for effect in resolved.effects:
                if effect.field == "out":
                    found.pop(effect.who, None)
                    if effect.new:
                        found[effect.who] = _fate(fight.book, step, resolved, effect.who)
                elif (entry := fight.book.field(effect.field)) and entry.board == "condition":
                    is_set = effect.new is True and not entry.default and entry.role == "passing"
                    flags.setdefault(effect.who, {})[effect.field] = is_set
            if resolved.outcome == "flees" and resolved.who:
                borne = [name for name, is_set in flags.get(resolved.who, {}).items() if is_set]
                routs[resolved.who] = Fate("fled", step.number), borne
    return found | {who: fate for who, fate in _still_away(fight, routs) if who not in found}


def _still_away(
    fight: Chronicle, routs: dict[str, tuple[Fate, list[str]]]
) -> Iterator[tuple[str, Fate]]:
    """Those who are not out, but have fled and not rallied, or have passed from sight."""
    state = fight.state
    for who, (fate, flags) in routs.items():
        if any(state.get(who, flag) for flag in flags):
            yield who, fate
    last = fight.steps[-1].number
    yield from ((who, Fate("unseen", last)) for who in state.fields if state.get(who, "removed"))


def _fate(book: Rulebook, step: Step, resolved: Resolved, who: str) -> Fate:
    line = step.line
    if resolved.outcome:
        phrase = book.phrases.get(resolved.phrase_key)
        how = _read(f"{phrase.plain if phrase else ''} {resolved.outcome}") or "out"
        return Fate(how, step.number, None if line.quiet else _hand(step, resolved, who))
    reason = "" if line.quiet else line.reason
    if isinstance(line, lines.RemoveLine):
        return Fate(_read(reason) or "left", step.number)
    is_set = isinstance(line, lines.SetLine)
    if is_set and (stated := _read(reason)):
        return Fate(stated, step.number)
    return Fate("out", step.number, reason=reason if is_set else "")


def _read(words: str) -> How | None:
    if re.search(r"\b(not|nearly|almost|plays|feigns)\b", words, re.IGNORECASE):
        return None
    signs = _SIGNS.items()
    return next((how for how, sign in signs if re.search(rf"\b({sign})\b", words, re.I)), None)


def named_fate(reason: str) -> How | None:
    """The fate that a reason names and says no more than, as `killed` and `flees` do."""
    signs = _SIGNS.items()
    return next((how for how, sign in signs if re.fullmatch(sign, reason, re.IGNORECASE)), None)


def _hand(step: Step, fall: Resolved, who: str) -> str | None:
    """Whoever did the last thing to a fighter before he fell."""
    hand = None
    for resolved in step.resolutions:
        if resolved.outcome and resolved.whom == who:
            hand = resolved.who
        if resolved is fall:
            break
    return hand if hand != who else None
