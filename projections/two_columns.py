"""Two tellings of one step, side by side."""

from collections.abc import Iterator
from itertools import takewhile, zip_longest
from textwrap import wrap

from msgspec.structs import replace

from combat_es.model.step import Step
from projections import account
from projections.account import Account
from projections.text import WIDTH, Line, Span, dim, strong, width

HALF = (WIDTH - 5) // 2

Told = tuple[Step, Account]


def side_by_side(old: Told | None, new: Told | None, absent: str) -> Iterator[Line]:
    """One step in two columns. `absent` says why it is not in the second."""
    either = old or new
    assert either
    yield account.title(either[1])
    if old and new:
        left, right = _both(old, new)
    elif old:
        left, right = _column(old[1], brief=True), [dim(part) for part in wrap(absent, HALF)]
    else:
        left, right = [dim("(not in the record)")], _column(either[1])
    yield from (row(*cells) for cells in zip_longest(left, right, fillvalue=Span("")))


def _both(old: Told, new: Told) -> tuple[list[Span], list[Span]]:
    """The two columns, from just before they part."""
    pairs = zip(old[1].beats, new[1].beats, strict=False)
    skipped = max(0, len(list(takewhile(lambda pair: pair[0] == pair[1], pairs))) - 1)
    left, right = (
        [dim("...")] * bool(skipped) + _column(replace(told, beats=told.beats[skipped:]))
        for _, told in (old, new)
    )
    if left == right:
        # What differs is not in the account, such as a field of an `add`.
        left, right = ([Span(part) for part in wrap(step.text, HALF)] for step, _ in (old, new))
    if old[1].heading != new[1].heading:
        right[:0] = [strong(part) for part in wrap(new[1].heading, HALF)]
    return left, right


def _column(told: Account, *, brief: bool = False) -> list[Span]:
    texts: list[tuple[Span, str]] = []
    for beat in told.beats:
        evidence = () if brief else beat.evidence
        texts += [(Span(beat.sentence), ""), *((dim(fact), "  ") for fact in evidence)]
    texts += [(Span(text, "warn"), "") for text in account.by_fighter(told.changes)]
    texts += [(Span(f"Waiting: {told.waiting}", "bad"), "")] if told.waiting else []
    return [
        Span(part, span.tone)
        for span, indent in texts
        for part in wrap(span.text, HALF, initial_indent=indent, subsequent_indent=indent + "  ")
    ] or [dim("(no dice, and no effect)")]


def row(left: Span, right: Span) -> Line:
    return ["  ", left, " " * (HALF - width(left)), dim(" | "), right]
