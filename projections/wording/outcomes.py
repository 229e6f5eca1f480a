"""A step's outcomes in the order they came, each with the dice and the sums that it rests on."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.arithmetic import Check, Sum, Term
from combat_es.model.events import Chosen, Resolved
from combat_es.model.lines import RollLine
from combat_es.model.state import State
from projections.views.rolls import Roll
from projections.views.step import StepView
from projections.wording import arithmetic, free_rolls, phrases

DECLINED = ("none", "no")

_Part = Roll | Chosen | Check | Resolved
"""A bare `Check` is a test for which no die is shown."""


class Outcome(Struct, frozen=True):
    """One outcome with what it rests on. Dice and choices that led to none have no `sentence`."""

    sentence: str
    evidence: tuple[str, ...]


def outcomes(view: StepView) -> Iterator[Outcome]:
    names = view.names
    sums = [total for resolved in view.step.resolutions for total in resolved.sums]
    in_sums = {term.die for total in sums for term in total.terms}
    pending: list[_Part] = []
    for each in view.resolutions:
        resolved = each.resolved
        pending += (*each.answers, *each.unrolled, *filter(None, [resolved]))
        if not (resolved and resolved.outcome):
            continue
        # A choice to do nothing answers the outcome before it, unless this outcome is that choice.
        opening = list(takewhile(_is_quiet, pending))
        rest = pending[len(opening) :]
        says_so = len(rest) == 1 and not (resolved.sums or resolved.checks)
        unsaid = [part for part in opening if not (says_so and part.who == resolved.who)]
        if declined := tuple(_evidence(names, unsaid, None, "", in_sums)):
            yield Outcome("", declined)
        sentence = phrases.outcome(view.book, names, resolved)
        if isinstance(view.step.line, RollLine) and resolved.sums:
            rolls = [part for part in rest if isinstance(part, Roll)]
            yield Outcome(sentence, tuple(free_rolls.working(rolls, resolved.sums[0])))
        else:
            yield Outcome(sentence, tuple(_evidence(names, rest, resolved.who, sentence, in_sums)))
        pending = []
    if evidence := tuple(_evidence(names, pending, None, "", in_sums)):
        yield Outcome("", evidence)


def _is_quiet(part: _Part) -> bool:
    """Whether it is a choice, or bookkeeping with no working."""
    if isinstance(part, Resolved):
        return not (part.outcome or part.checks or part.sums)
    return isinstance(part, Chosen)


def _evidence(
    names: State,
    parts: Sequence[_Part],
    subject: str | None,
    sentence: str,
    in_sums: set[str | None],
) -> Iterator[str]:
    rolls = [part for part in parts if isinstance(part, Roll)]
    rollers = {part.who for part in parts if isinstance(part, Roll | Check)}
    terms = [t for part in parts if isinstance(part, Resolved) for s in part.sums for t in s.terms]
    untested = [roll for roll in rolls if roll.check is None]
    marked = [term for roll in untested if (term := _auto_rolled_term(roll, untested, terms))]
    spelled_out = [
        roll
        for roll in untested
        if roll.key not in in_sums
        or len(roll.faces) > 1
        or (roll.auto_rolled and not _auto_rolled_term(roll, untested, terms))
    ]
    for part in parts:
        roller = "" if rollers == {subject} or part.who is None else f"{names.name(part.who)} "
        match part:
            case Check():
                yield (roller and f"for {roller.rstrip()}, ") + arithmetic.checked(part)
            case Chosen() if part.source == "typed" and part.choice in DECLINED:
                yield f"{names.name(part.who)} chose {part.key}={part.choice}"
            case Resolved():
                shown = (s for s in part.sums if s.terms and not _repeats(s, sentence, spelled_out))
                yield from (arithmetic.added_up(_with_marks(total, marked)) for total in shown)
            case Roll(check=Check() as check):
                total = "" if check.rolls == part.faces else f", making {check.rolls[0]}"
                yield roller + arithmetic.checked(check, arithmetic.thrown(part) + total)
            case Roll() if part in spelled_out:
                is_plain = len(rolls) == 1 and part.key in sentence.split()
                purpose = "" if is_plain else f" for {part.key}"
                thrown = f"{roller}{arithmetic.thrown(part)}{purpose} ({arithmetic.handful(part)})"
                yield thrown + _looked_up(part, parts, sentence)


def _looked_up(roll: Roll, parts: Sequence[_Part], sentence: str) -> str:
    """`: left arm`, if a roll on a table gave a result in words that the sentence leaves out."""
    results = (part.details.get(roll.key) for part in parts if isinstance(part, Resolved))
    return next((f": {r}" for r in results if isinstance(r, str) and r not in sentence), "")


def _auto_rolled_term(roll: Roll, others: Sequence[Roll], terms: Sequence[Term]) -> Term | None:
    """The term that is just this die, where marking it as auto-rolled can mislead nobody."""
    if len(roll.faces) > 1 or not roll.auto_rolled:
        return None
    if sum(other.key == roll.key and other.faces == roll.faces for other in others) > 1:
        return None
    alike = [term for term in terms if term.die == roll.key and abs(term.value) == roll.faces[0]]
    return alike[0] if len(alike) == 1 and not alike[0].note else None


def _with_marks(total: Sum, marked: Sequence[Term]) -> Sum:
    terms = (
        replace(term, label=f"{arithmetic.AUTO} {term.label}") if term in marked else term
        for term in total.terms
    )
    return Sum(total.label, tuple(terms))


def _repeats(total: Sum, sentence: str, spelled_out: Sequence[Roll]) -> bool:
    """Whether it is a lone term, which the sentence or a roll beside it has already given."""
    term, *others = total.terms
    if others or term.note:
        return False
    if term.die:
        return any(roll.key == term.die for roll in spelled_out)
    return bool(re.search(rf"\b{term.value} {re.escape(total.label)}", sentence))
