"""A step's explanation as lines of text."""

from combat_es.model.data import spelled
from projections.text import Span, TextLine, columns, dim, indented, strong, wrapped
from projections.views.why import Why
from projections.wording.why import Reasoning, explanation_of


def lines(why: Why) -> list[TextLine]:
    explanation = explanation_of(why)
    out: list[TextLine] = [[dim(f"Step {explanation.step}  "), strong(explanation.heading)]]
    out += wrapped(explanation.line, "  ", tone="dim")
    for each in explanation.reasonings:
        told = _reasoning_lines(each)
        out += indented(told) if _is_aside(each) else ["", *told]
    out += (
        ["", *(strong(f"! {each}") for each in explanation.cautions)]
        if explanation.cautions
        else []
    )
    if explanation.spare:
        out += ["", f"Spare: {explanation.spare} (kept for a what-if)"]
    if explanation.waiting:
        out += ["", Span(f"Waiting: {explanation.waiting}", "warn")]
    if explanation.rules:
        out += ["", strong("Rules")]
    for rule in explanation.rules:
        out += wrapped(f"{rule.id} ({rule.origin}): {rule.summary}", "  ", "    ")
    if explanation.options:
        out += ["", strong("Options that bore on it")]
    for option in explanation.options:
        out += wrapped(f"{option.name}={spelled(option.value)}: {option.summary}", "  ", "    ")
        out += [Span(f"    combat whatif {change}", "good") for change in option.changes]
    return out


def _is_aside(reasoning: Reasoning) -> bool:
    """Bookkeeping is told with the outcome before it."""
    return not (reasoning.sentence or reasoning.answers or reasoning.workings)


def _reasoning_lines(reasoning: Reasoning) -> list[TextLine]:
    rule = dim(f"  [{reasoning.rule}]")
    changes: list[TextLine] = [Span(change, "warn") for change in reasoning.changes_told]
    body: list[TextLine] = list(reasoning.answers)
    for total in reasoning.workings:
        rows: list[list[TextLine]] = [
            [
                f"{term.value:+}" if position else str(term.value),
                term.label + (f" ({term.note})" if term.note else ""),
                term.owner,
                dim(f"[{term.rule}]"),
            ]
            for position, term in enumerate(total.terms)
        ]
        body += [f"{total.label} = {total.total}", *indented(columns(rows, right=[0]))]
        body += [total.verdict] if total.verdict else []
    if reasoning.sentence:
        return [[strong(reasoning.sentence), rule], *indented([*body, *changes])]
    return [*body, *([change, rule] for change in changes)]
