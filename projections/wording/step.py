"""One step as it is read at the table: who, what, the die, the number needed and the result."""

from msgspec import Struct

from combat_es.model.lines import AddLine
from projections.views.changes import Change
from projections.views.step import StepView
from projections.wording import changes, phrases
from projections.wording.outcomes import Outcome, outcomes
from projections.wording.profiles import profiles
from projections.wording.questions import asked

ONE_LINE = 74
"""The most letters of an outcome and its evidence that go on one line."""


class WordedStep(Struct, frozen=True):
    """The pieces of text that make up a step, for a renderer to lay out."""

    number: int
    heading: str
    remarks: tuple[str, ...]
    profiles: tuple[str, ...]
    outcomes: tuple[Outcome, ...]
    changes: tuple[Change, ...]
    cautions: tuple[str, ...]
    spare: str
    waiting: str


def worded(view: StepView) -> WordedStep:
    step, line = view.step, view.step.line
    return WordedStep(
        step.number,
        heading(view),
        tuple(filter(None, (line.reason, "secret" if line.secret and step.text else ""))),
        tuple(profiles(view.book, view.names, line)) if isinstance(line, AddLine) else (),
        tuple(outcomes(view)),
        tuple(changes.in_groups(view.book, view.notable_changes)),
        tuple(changes.cautions(view)),
        changes.spare(view),
        waiting(view),
    )


def heading(view: StepView) -> str:
    """What was declared."""
    return phrases.heading(view.book, view.names, view.step)


def waiting(view: StepView) -> str:
    """What the step still needs, or nothing."""
    return asked(view.book, view.names, view.step.question) if view.step.question else ""


def gist(view: StepView, told: WordedStep) -> str:
    """The outcomes on one line. Of a long exchange, it is the harm done or else how it ended."""
    parts = [outcome.sentence for outcome in told.outcomes if outcome.sentence]
    if not parts:
        parts = [text.replace(": ", " ", 1) for text in changes.by_fighter(told.changes)]
        if len(parts) == 1 and told.changes[0].who in told.heading:
            parts = [", ".join(map(changes.changed, told.changes))]
    elif len(parts) > 1 and len("; ".join(parts)) > ONE_LINE:
        harm = changes.by_fighter(c for c in told.changes if c.field in (view.book.health, "out"))
        # A line that is nobody's, such as `start`, has an outcome for each and no last word.
        ending = [f"... {parts[-1]}"] if getattr(view.step.line, "who", None) else []
        parts = [text.replace(": ", " ", 1) for text in harm] or ending
    return "; ".join((*parts, *(["waiting"] if told.waiting else [])))
