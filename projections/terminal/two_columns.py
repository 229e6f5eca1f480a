"""Two versions of one step, side by side."""

from collections.abc import Iterable, Iterator
from itertools import takewhile, zip_longest
from textwrap import wrap

from msgspec.structs import replace

from combat_es.model.data import spelled
from combat_es.model.lines import AddLine, FightLine
from projections.terminal.step import title
from projections.text import WIDTH, Span, TextLine, dim, strong, width
from projections.views.step import StepView
from projections.wording.changes import by_fighter
from projections.wording.step import WordedStep, worded

HALF = (WIDTH - 5) // 2

_Columns = tuple[list[Span], list[Span]]


def side_by_side(old: StepView | None, new: StepView | None, absent: str) -> Iterator[TextLine]:
    """One step in two columns. `absent` says why it is not in the second."""
    either = old or new
    assert either
    told = worded(either)
    yield title(told)
    if old and new:
        left, right = _both(old, new)
    elif old:
        left, right = _column(told, brief=True), [dim(part) for part in wrap(absent, HALF)]
    else:
        left, right = [dim("(not in the record)")], _column(told)
    yield from (row(*cells) for cells in zip_longest(left, right, fillvalue=Span("")))


def _both(old: StepView, new: StepView) -> _Columns:
    """The two columns, from just before they part."""
    was, now = worded(old), worded(new)
    pairs = zip(was.outcomes, now.outcomes, strict=False)
    skipped = max(0, len(list(takewhile(lambda pair: pair[0] == pair[1], pairs))) - 1)
    left, right = (
        [dim("...")] * bool(skipped) + _column(replace(told, outcomes=told.outcomes[skipped:]))
        for told in (was, now)
    )
    if left == right:
        left, right = _given(old, new)
    if was.heading != now.heading:
        right[:0] = [strong(part) for part in wrap(now.heading, HALF)]
    return left, right


def _given(old: StepView, new: StepView) -> _Columns:
    """For steps with the same outcomes: the fields that differ, or else the lines."""
    was, now = ({(c.who, c.field): c.new for c in view.changes} for view in (old, new))
    differing = [at for at in was | now if was.get(at) != now.get(at)]
    is_arrival = isinstance(old.step.line, AddLine | FightLine)
    if not (differing and (is_arrival or old.step.text == new.step.text)):
        return _wrapped([old.step.text]), _wrapped([new.step.text])
    left, right = (
        _wrapped(f"{who}: {field} {spelled(values.get((who, field)))}" for who, field in differing)
        for values in (was, now)
    )
    return left, [Span(span.text, "warn") for span in right]


def _wrapped(texts: Iterable[str]) -> list[Span]:
    return [Span(part) for text in texts for part in wrap(text, HALF)]


def _column(told: WordedStep, *, brief: bool = False) -> list[Span]:
    texts: list[tuple[Span, str]] = []
    for outcome in told.outcomes:
        evidence = () if brief else outcome.evidence
        texts += [(Span(outcome.sentence), ""), *((dim(fact), "  ") for fact in evidence)]
    texts += [(Span(text, "warn"), "") for text in by_fighter(told.changes)]
    texts += [(Span(f"Waiting: {told.waiting}", "bad"), "")] if told.waiting else []
    return [
        Span(part, span.tone)
        for span, indent in texts
        for part in wrap(span.text, HALF, initial_indent=indent, subsequent_indent=indent + "  ")
    ] or [dim("(no dice, and no effect)")]


def row(left: Span, right: Span) -> TextLine:
    return ["  ", left, " " * (HALF - width(left)), dim(" | "), right]
