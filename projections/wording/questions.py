"""What a waiting step asks, in words."""

import re

from combat_es.model.arithmetic import Check
from combat_es.model.events import Question
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from projections.wording.arithmetic import dice, faces, needed

FREE_ROLL = "faces"
SHORT_SUMMARY = 4
"""The most words in a key's summary that can stand in for the key."""


def asked(book: Rulebook, state: State, question: Question, *, is_typed: bool = True) -> str:
    """Who must roll or choose what, and the number needed.

    If the answer `is_typed`, and not given with buttons, the key and the choices are named.
    """
    who = state.name(question.who) if question.who else "The referee"
    if question.kind == "field":
        field = book.field(question.key)
        return f"{who} has no {question.key}{f' ({field.summary})' if field else ''} yet"
    entry = book.keys.get(question.key)
    summary = entry.summary if entry else question.key
    scope = state.with_names(question.scope).removeprefix(f"{who}, ")
    scope *= scope != who
    # Of a hidden fighter, players are told neither the choices nor the dice.
    is_number = entry and entry.accepts in ("faces", "a number")
    if question.kind == "choice" and not question.choices and is_number:
        return f"{who} gives a number for {_glossed(question.key, scope)}"
    if question.kind == "choice":
        what = _glossed(question.key, scope, summary * (summary != question.key))
        offered = " / ".join(offer(state, question, choice) for choice in question.choices)
        failure = f"{failed(question.failed)}. " if question.failed else ""
        if not is_typed:
            is_clause = summary.startswith(("whether ", "how ", "which ", "what ", "whom "))
            plain = _glossed(summary, "" if failure else scope) if is_clause else what
            return f"{failure}{who} chooses {plain}"
        return f"{failure}{who} chooses {what}: {offered}".removesuffix(": ")
    purpose = _purpose(question.key, scope, summary, is_typed)
    if not question.sides:
        return f"{who} rolls {purpose}"
    total = question.needed
    target = f", needing {needed(total, question.over)}" if total and total.terms else ""
    return f"{who} rolls {dice(question.count, question.sides)} {purpose}".rstrip() + target


def offer(state: State, question: Question, choice: str) -> str:
    """`parry (needs 48)`: a choice, with the number to roll if it leads to a test."""
    total = question.needs.get(choice)
    return state.name(choice) + (f" (needs {total.total})" if total and total.terms else "")


def failed(check: Check) -> str:
    """`The hit roll of 52 failed by 14`."""
    rolled = f" of {faces(check.rolls)}" if check.rolls else ""
    by = f" by {check.margin}" if check.margin and not check.automatic else ""
    return f"The {check.key} roll{rolled} failed{by}"


def _purpose(key: str, scope: str, summary: str, is_typed: bool) -> str:
    """`for initiative (init)`. A summary that would not read well after "for" follows the key."""
    words = re.findall(r"[\w-]+", summary.lower())
    if "roll" in words and key == FREE_ROLL:
        return f"({key})" * is_typed
    if "roll" in words and key in words:
        return _glossed(f"for {key}", scope)
    phrase = summary.removeprefix("the roll for ")
    if len(phrase.split()) > SHORT_SUMMARY or "," in phrase:
        return _glossed(f"for {key}", scope, summary * (key not in words))
    return _glossed(f"for {phrase}", key * (is_typed and key not in words), scope)


def _glossed(words: str, *glosses: str) -> str:
    said = "; ".join(filter(None, glosses))
    return f"{words} ({said})" if said else words


def choices(state: State, question: Question) -> list[str]:
    """The choices as they are typed, with fighters by name."""
    return [state.name(choice) for choice in question.choices]
