"""Dice and arithmetic on one line. A sum with no terms is one that has been kept secret."""

import re

from combat_es.model.arithmetic import Check, Sum
from combat_es.model.events import Question
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State

AUTO = "auto-rolled"
"""Said of a die that the program rolled."""
FREE_ROLL = "faces"
SHORT_SUMMARY = 4
"""The most words in a key's summary that can stand in for the key."""


def terms(total: Sum) -> str:
    """`WS 42 + charge 10 - reach 10`."""
    first, *others = total.terms
    rest = (f" {'-' if t.value < 0 else '+'} {t.label} {abs(t.value)}" for t in others)
    return f"{first.label} {first.value}{''.join(rest)}"


def added_up(total: Sum) -> str:
    """`damage 7 = d10 6 + SB 4 - TB 3`, or for a lone term `yards 2 (d3)`."""
    if len(total.terms) == 1:
        return f"{total.label} {total.total} ({total.terms[0].note or total.terms[0].label})"
    return f"{total.label} {total.total} = {terms(total)}"


def bound(total: Sum, over: bool) -> str:
    """`52 or less`."""
    return f"{total.total} or {'more' if over else 'less'}"


def needed(total: Sum, over: bool) -> str:
    """`52 or less (WS 42 + charge 10)`."""
    source = terms(total) if len(total.terms) > 1 else total.terms[0].label
    return f"{bound(total, over)} ({source})"


def checked(check: Check, thrown: str = "") -> str:
    """`thrown` says more of the dice than the check knows, such as who rolled them."""
    rolled = thrown or (f"rolled {faces(check.rolls)}" if check.rolls else unrolled(check))
    if check.automatic and len(check.passed) == 1:
        rolled += f", which always {'passes' if check.passed[0] else 'fails'}"
    return f"{rolled}, needed {needed(check.needed, check.over)}" if check.needed.terms else rolled


def unrolled(check: Check) -> str:
    """Why no die was thrown for a test."""
    certain = {0.0: "no roll could pass", 1.0: "any roll would pass"}
    return certain.get(check.chance, "no roll could matter")


def faces(shown: tuple[int, ...]) -> str:
    return ", ".join(map(str, shown))


def dice(count: int, sides: int) -> str:
    return f"{count if count > 1 else ''}d{sides}"


def asked(book: Rulebook, state: State, question: Question) -> str:
    """Who must roll or choose what, and the number needed. The key is always among the words."""
    who = state.name(question.who) if question.who else "The referee"
    if question.kind == "field":
        field = book.field(question.key)
        return f"{who} has no {question.key}{f' ({field.summary})' if field else ''} yet"
    entry = book.keys.get(question.key)
    summary = entry.summary if entry else question.key
    scope = state.with_names(question.scope)
    # Of a hidden fighter, players are told neither the choices nor the dice.
    if question.kind == "choice":
        what = _glossed(question.key, scope, summary * (summary != question.key))
        return f"{who} chooses {what}: {' / '.join(choices(state, question))}".removesuffix(": ")
    purpose = _purpose(question.key, scope, summary)
    if not question.sides:
        return f"{who} rolls {purpose}"
    total = question.needed
    target = f", needing {needed(total, question.over)}" if total and total.terms else ""
    return f"{who} rolls {dice(question.count, question.sides)} {purpose}{target}"


def _purpose(key: str, scope: str, summary: str) -> str:
    """`for initiative (init)`. A summary that would not read well after "for" follows the key."""
    words = re.findall(r"[\w-]+", summary.lower())
    if "roll" in words and (key in words or key == FREE_ROLL):
        return _glossed(f"for {key}", scope)
    phrase = summary.removeprefix("the roll for ")
    if len(phrase.split()) > SHORT_SUMMARY or "," in phrase:
        return _glossed(f"for {key}", scope, summary * (key not in words))
    return _glossed(f"for {phrase}", key * (key not in words), scope)


def _glossed(words: str, *glosses: str) -> str:
    said = "; ".join(filter(None, glosses))
    return f"{words} ({said})" if said else words


def choices(state: State, question: Question) -> list[str]:
    """The choices as they are typed, with fighters by name."""
    return [state.name(choice) for choice in question.choices]
