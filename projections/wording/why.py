"""A step's explanation in words: every die, term and rule."""

from collections.abc import Iterator

from msgspec import Struct

from combat_es.model.arithmetic import Check, Sum
from combat_es.model.data import Value
from combat_es.model.events import Chosen, Rolled
from combat_es.model.lines import Source
from combat_es.model.rulebook import ORIGINS
from combat_es.model.state import State
from projections.views.changes import Change
from projections.views.rolls import Roll
from projections.views.step import Resolution, StepView
from projections.views.why import Why
from projections.wording import arithmetic, changes, phrases, step
from projections.wording.words import owning

SOURCES: dict[Source, str] = {
    "typed": "typed",
    "rolled": arithmetic.AUTO,
    "shared": "the side's one roll",
    "default": "the default",
    "only": "the only legal choice",
}


class TermRow(Struct, frozen=True):
    value: int
    label: str
    owner: str
    rule: str
    note: str


class Working(Struct, frozen=True):
    """A sum. `verdict` is how the roll fared against it, if it was a number to roll against."""

    label: str
    total: int
    terms: tuple[TermRow, ...]
    verdict: str = ""


class Reasoning(Struct, frozen=True):
    """One rule applied: the dice and choices that it had, its sums, and what it changed."""

    sentence: str
    rule: str
    answers: tuple[str, ...]
    workings: tuple[Working, ...]
    changes: tuple[Change, ...]

    @property
    def changes_told(self) -> list[str]:
        return changes.by_fighter(self.changes)


class RuleNote(Struct, frozen=True):
    id: str
    summary: str
    origin: str


class OptionNote(Struct, frozen=True):
    """`changes` are its other readings, as `whatif` takes them."""

    name: str
    value: Value | None
    summary: str
    changes: tuple[str, ...]


class Explanation(Struct, frozen=True):
    """The pieces of text that explain a step, for a renderer to lay out."""

    step: int
    heading: str
    line: str
    reasonings: tuple[Reasoning, ...]
    rules: tuple[RuleNote, ...]
    options: tuple[OptionNote, ...]
    spare: str
    waiting: str
    cautions: tuple[str, ...]


def explanation_of(why: Why) -> Explanation:
    view, book = why.step, why.step.book
    return Explanation(
        view.number,
        step.heading(view),
        view.step.text,
        tuple(_reasoning(view, each) for each in why.resolutions),
        tuple(
            RuleNote(id, book.rules[id].summary, ORIGINS[book.rules[id].origin]) for id in why.rules
        ),
        tuple(
            OptionNote(o.name, o.value, book.options[o.name].summary, o.changes)
            for o in why.options
        ),
        changes.spare(view),
        step.waiting(view),
        tuple(changes.cautions(view)),
    )


def _reasoning(view: StepView, resolution: Resolution) -> Reasoning:
    names, resolved = view.names, resolution.resolved
    answers = tuple(_answer(names, each) for each in _stored_answers(resolution))
    if resolved is None:
        return Reasoning("", "", answers, (), ())
    workings = (
        *(_working(names, check.needed, _verdict(names, check)) for check in resolved.checks),
        *(_working(names, total) for total in resolved.sums),
    )
    return Reasoning(
        phrases.outcome(view.book, names, resolved),
        resolved.rule,
        answers,
        tuple(each for each in workings if each.terms),
        tuple(view.changes_by(resolved)),
    )


def _stored_answers(resolution: Resolution) -> Iterator[Rolled | Chosen]:
    for each in resolution.answers:
        yield from each.parts if isinstance(each, Roll) else (each,)


def _answer(state: State, event: Rolled | Chosen) -> str:
    whose = owning(state.name(event.who) if event.who else "The referee")
    key = event.key + (f" ({state.with_names(event.scope)})" if event.scope else "")
    if isinstance(event, Chosen):
        choice = state.name(event.choice)
        return f"{whose} {key}: {choice} ({SOURCES[event.source]})"
    handful = arithmetic.dice(len(event.faces), event.sides)
    return f"{whose} {key}: {arithmetic.faces(event.faces)} on {handful} ({SOURCES[event.source]})"


def _working(state: State, total: Sum, verdict: str = "") -> Working:
    terms = (
        TermRow(t.value, t.label, state.name(t.owner) if t.owner else "", t.rule, t.note)
        for t in total.terms
    )
    return Working(total.label, total.total, tuple(terms), verdict)


def _verdict(state: State, check: Check) -> str:
    bound = arithmetic.bound(check.needed, check.over)
    fates = (
        f"{roll} {'always ' * check.is_automatic(roll, passed)}{'passes' if passed else 'fails'}"
        for roll, passed in zip(check.rolls, check.passed, strict=True)
    )
    who = state.name(check.who)
    return f"{who} needs {bound}: {', '.join(fates) or arithmetic.unrolled(check)}"
