"""What a passage rests on: each roll with its purpose, and then all the arithmetic."""

from collections.abc import Iterator

from combat_es.model.lines import RollLine
from projections.story import Detail
from projections.views.rolls import Roll
from projections.views.step import StepView
from projections.wording import arithmetic
from projections.wording.changes import changed
from projections.wording.words import capitalised


def evidence(view: StepView, detail: Detail) -> Iterator[str]:
    if detail in ("highlights", "story"):
        return
    name, is_full = view.names.name, detail == "full"
    for each in view.resolutions:
        for answer in each.answers:
            if isinstance(answer, Roll):
                yield _roll(view, answer, is_full)
            elif is_full and answer.source == "typed":
                yield f"{name(answer.who)} chose {answer.key}: {name(answer.choice)}"
        if is_full and each.resolved:
            unrolled = (check for check in each.unrolled if not check.rolls)
            yield from (f"{name(check.who)}: {arithmetic.checked(check)}" for check in unrolled)
            yield from (capitalised(arithmetic.added_up(s)) for s in each.resolved.sums if s.terms)
    if is_full:
        yield from (f"{change.who}: {changed(change)}" for change in view.notable_changes)


def _roll(view: StepView, roll: Roll, with_terms: bool) -> str:
    line, keys, check = view.step.line, view.book.keys, roll.check
    if isinstance(line, RollLine):
        purpose = line.reason or line.dice
    elif check and check.needed.label.startswith("to "):
        purpose = check.needed.label
    else:
        purpose = keys[roll.key].summary if roll.key in keys else roll.key
    who = view.names.name(roll.who) if roll.who else "The referee"
    words = f"{who}, {purpose}: {arithmetic.faces(roll.faces)} on {arithmetic.handful(roll)}"
    if check and check.needed.terms:
        told = arithmetic.needed if with_terms else arithmetic.bound
        words += f", needing {told(check.needed, check.over)}"
    which = "" if roll.auto_rolled == roll.faces else f" {arithmetic.faces(roll.auto_rolled)}"
    return words + (f", {arithmetic.AUTO}{which}" if roll.auto_rolled else "")
