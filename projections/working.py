"""Dice and arithmetic on one line. A sum with no terms is one that has been kept secret."""

from combat_es.model.arithmetic import Check, Sum
from combat_es.model.events import Question, Rolled
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State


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


def needed(total: Sum, over: bool) -> str:
    """`52 or less (WS 42 + charge 10)`."""
    source = terms(total) if len(total.terms) > 1 else total.terms[0].label
    return f"{total.total} or {'more' if over else 'less'} ({source})"


def checked(check: Check, verb: str = "rolled") -> str:
    rolled = f"{verb} {faces(check.rolls)}" if check.rolls else "no roll could matter"
    return f"{rolled}, needed {needed(check.needed, check.over)}" if check.needed.terms else rolled


def faces(shown: tuple[int, ...]) -> str:
    return ", ".join(map(str, shown))


def dice(count: int, sides: int) -> str:
    return f"{count if count > 1 else ''}d{sides}"


def roll_verb(roll: Rolled | None) -> str:
    return "auto-rolled" if roll and roll.source == "rolled" else "rolled"


def asked(book: Rulebook, state: State, question: Question) -> str:
    """Who must roll or choose what, and the number needed."""
    who = state.name(question.who) if question.who else "The referee"
    key = question.key + (f" ({question.scope})" if question.scope else "")
    if question.kind == "field":
        entry = book.field(question.key)
        return f"{who} has no {question.key}{f' ({entry.summary})' if entry else ''} yet"
    # Of a hidden fighter, players are told neither the choices nor the dice.
    if question.kind == "choice":
        return f"{who} chooses {key}: {' / '.join(choices(state, question))}".removesuffix(": ")
    if not question.sides:
        return f"{who} rolls for {key}"
    total = question.needed
    target = f", needing {needed(total, question.over)}" if total and total.terms else ""
    return f"{who} rolls {dice(question.count, question.sides)} for {key}{target}"


def choices(state: State, question: Question) -> list[str]:
    """The choices as they are typed, with fighters by name."""
    return [str(state.get(choice, "name") or choice) for choice in question.choices]
