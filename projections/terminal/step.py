"""One step as lines of text, whole or a piece at a time as it is answered."""

from collections.abc import Sequence

from msgspec.structs import replace

from projections.text import Span, TextLine, dim, indented, strong
from projections.views.step import StepView
from projections.wording.changes import by_fighter
from projections.wording.outcomes import Outcome
from projections.wording.step import ONE_LINE, WordedStep, worded


def lines(view: StepView, earlier: StepView | None = None) -> list[TextLine]:
    """With `earlier`, only what is news to someone who has read the step as it stood then."""
    told = worded(view)
    if earlier is None:
        return [*opening(told), *new_outcomes((), told.outcomes), *closing(told)]
    was = worded(earlier)
    if told.waiting and told.changes == was.changes:
        told = replace(told, changes=())
    return [title(told), *new_outcomes(was.outcomes, told.outcomes), *closing(told)]


def title(told: WordedStep) -> TextLine:
    remarks = f"  ({'; '.join(told.remarks)})" if told.remarks else ""
    return [dim(f"Step {told.number}  "), strong(told.heading), dim(remarks)]


def opening(told: WordedStep) -> list[TextLine]:
    return [title(told), *indented(told.profiles)]


def new_outcomes(old: Sequence[Outcome], new: Sequence[Outcome]) -> list[TextLine]:
    """The outcomes from where the two lists part."""
    same = 0
    while same < min(len(old), len(new)) and _is_told(old[same], new[same]):
        same += 1
    return [line for outcome in new[same:] for line in _outcome(outcome)]


def _is_told(old: Outcome, new: Outcome) -> bool:
    """Whether it says nothing new. A die leaves an outcome's evidence once a later sum has it."""
    return old.sentence == new.sentence and set(new.evidence) <= set(old.evidence)


def _outcome(outcome: Outcome) -> list[TextLine]:
    sentence, facts = outcome.sentence, outcome.evidence
    evidence: list[TextLine] = [dim(fact) for fact in facts]
    if not sentence:
        return indented(evidence, 4)
    total, equals, terms = facts[0].partition(" = ") if facts else ("", "", "")
    # A sentence that ends in the very total which its sum begins with runs straight on.
    if equals and total.count(" ") == 1 and sentence.endswith(f" {total}"):
        return [["  ", sentence, dim(f" = {terms}")], *indented(evidence[1:], 4)]
    together = "; ".join(facts)
    if together and ":" not in sentence and len(sentence) + len(together) < ONE_LINE:
        return [["  ", sentence, ": ", dim(together)]]
    return [["  ", sentence], *indented(evidence, 4)]


def closing(told: WordedStep) -> list[TextLine]:
    """What changed, what may be a slip, and what is awaited."""
    lines = indented(Span(text, "warn") for text in by_fighter(told.changes))
    lines += [strong(f"! {caution}") for caution in told.cautions]
    if told.spare and told.waiting:
        lines.append(dim(f"  Spare so far: {told.spare}"))
    elif told.spare:
        lines.append([strong(f"! Spare: {told.spare}"), " (given, but never asked for)"])
    if told.waiting:
        lines.append(Span(f"  Waiting: {told.waiting}", "warn"))
    return lines
