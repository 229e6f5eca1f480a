"""Why a step came out as it did. It reads stored resolutions, and decides nothing."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.arithmetic import Check, Sum
from combat_es.model.data import Value, spelled
from combat_es.model.events import Chosen, Resolved, Rolled
from combat_es.model.lines import RulingLine, Source
from combat_es.model.rulebook import ORIGINS, Rulebook
from combat_es.model.sheet import public_name, public_value
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from combat_es.spelling import one_of
from projections import account, phrasing, working
from projections.text import Line, Span, columns, dim, indented, strong, wrapped

SOURCES: dict[Source, str] = {
    "typed": "typed",
    "rolled": working.AUTO,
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
    changes: tuple[account.Change, ...]

    @property
    def changes_told(self) -> list[str]:
        return account.by_fighter(self.changes)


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
    step: int
    heading: str
    line: str
    reasonings: tuple[Reasoning, ...]
    rules: tuple[RuleNote, ...]
    options: tuple[OptionNote, ...]
    spare: str
    waiting: str


def explain(
    book: Rulebook, state: State, step: Step, ruled_at: Mapping[str, int] | None = None
) -> Explanation:
    """`state` is the one just after the step. `ruled_at` is from `rulings_in_force`."""
    reasonings = tuple(_reasonings(book, state, step))
    cited = [getattr(step.line, "action", "")]
    for each in reasonings:
        cited += [each.rule, *(term.rule for total in each.workings for term in total.terms)]
    cited += [check.automatic for resolved in step.resolutions for check in resolved.checks]
    rules = (
        RuleNote(id, book.rules[id].summary, ORIGINS[book.rules[id].origin])
        for id in dict.fromkeys(cited)
        if id in book.rules
    )
    read = dict.fromkeys(name for resolved in step.resolutions for name in resolved.options)
    options = (_option(book, state, name, ruled_at or {}) for name in read if name in book.options)
    return Explanation(
        step.number,
        phrasing.heading(book, state, step),
        step.text,
        reasonings,
        tuple(rules),
        tuple(options),
        account.spare(state, step),
        working.asked(book, state, step.question) if step.question else "",
    )


def narrowed(explanation: Explanation, step: Step, typed: Sequence[str]) -> Explanation:
    """Just the parts that come under some rules, with the options that those rules read."""
    applied = list(dict.fromkeys(each.rule for each in explanation.reasonings if each.rule))
    wanted = {one_of(name, applied, f"rule of step {step.number}") for name in typed}
    reasonings = tuple(each for each in explanation.reasonings if each.rule in wanted)
    cited = wanted | {t.rule for each in reasonings for total in each.workings for t in total.terms}
    read = {name for each in step.resolutions if each.rule in wanted for name in each.options}
    return replace(
        explanation,
        reasonings=reasonings,
        rules=tuple(rule for rule in explanation.rules if rule.id in cited),
        options=tuple(option for option in explanation.options if option.name in read),
    )


def rulings_in_force(steps: Sequence[Step]) -> dict[str, int]:
    """For each option that a ruling has set, the latest step to do so."""
    rulings = ((step.number, step.line) for step in steps)
    return {name: n for n, line in rulings if isinstance(line, RulingLine) for name in line.options}


def _option(book: Rulebook, state: State, name: str, ruled_at: Mapping[str, int]) -> OptionNote:
    entry, value = book.options[name], state.options.get(name)
    # A change from the start of the fight would be overridden by the ruling.
    prefix = f"{ruled_at[name]}:" if name in ruled_at else ""
    others = (f"{prefix}{name}={spelled(other)}" for other in entry.readings if other != value)
    return OptionNote(name, value, entry.summary, tuple(others))


def _reasonings(book: Rulebook, state: State, step: Step) -> Iterator[Reasoning]:
    answers: list[str] = []
    for event in step.happenings:
        if not isinstance(event, Resolved):
            answers.append(_answer(state, event))
            continue
        workings = (
            *(_working(state, check.needed, _verdict(state, check)) for check in event.checks),
            *(_working(state, total) for total in event.sums),
        )
        workings = tuple(each for each in workings if each.terms)
        changes = tuple(_changes(book, state, step, event))
        if event.outcome or workings or changes:
            sentence = phrasing.outcome(book, state, event)
            yield Reasoning(sentence, event.rule, tuple(answers), workings, changes)
            answers = []
    if answers:
        yield Reasoning("", "", tuple(answers), (), ())


def _answer(state: State, event: Rolled | Chosen) -> str:
    whose = phrasing.owning(state.name(event.who) if event.who else "The referee")
    key = event.key + (f" ({state.with_names(event.scope)})" if event.scope else "")
    if isinstance(event, Chosen):
        choice = state.name(event.choice)
        return f"{whose} {key}: {choice} ({SOURCES[event.source]})"
    handful = working.dice(len(event.faces), event.sides)
    return f"{whose} {key}: {working.faces(event.faces)} on {handful} ({SOURCES[event.source]})"


def _working(state: State, total: Sum, verdict: str = "") -> Working:
    terms = (
        TermRow(t.value, t.label, state.name(t.owner) if t.owner else "", t.rule, t.note)
        for t in total.terms
    )
    return Working(total.label, total.total, tuple(terms), verdict)


def _verdict(state: State, check: Check) -> str:
    bound = working.bound(check.needed, check.over)
    fates = (
        f"{roll} {'always ' * check.is_automatic(roll, passed)}{'passes' if passed else 'fails'}"
        for roll, passed in zip(check.rolls, check.passed, strict=True)
    )
    who = state.name(check.who)
    return f"{who} needs {bound}: {', '.join(fates) or working.unrolled(check)}"


def _changes(
    book: Rulebook, state: State, step: Step, resolved: Resolved
) -> Iterator[account.Change]:
    for effect in resolved.effects:
        field, entry = effect.field, book.field(effect.field)
        name = public_name(book, state, field) if is_fighter(effect.who) else None
        is_default = effect.old is None and entry and effect.new == entry.default
        is_idle = is_default or (entry and entry.board == "due")
        if name and not is_idle and not account.passes_from_view(step, effect.new):
            old, new = (public_value(book, state, field, v) for v in (effect.old, effect.new))
            yield account.Change(state.name(effect.who), name, old, new)


def lines(explanation: Explanation) -> list[Line]:
    out: list[Line] = [[dim(f"Step {explanation.step}  "), strong(explanation.heading)]]
    out += wrapped(explanation.line, "  ", tone="dim")
    for each in explanation.reasonings:
        told = _reasoning_lines(each)
        out += indented(told) if _is_aside(each) else ["", *told]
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


def _reasoning_lines(reasoning: Reasoning) -> list[Line]:
    rule = dim(f"  [{reasoning.rule}]")
    changes: list[Line] = [Span(change, "warn") for change in reasoning.changes_told]
    body: list[Line] = list(reasoning.answers)
    for total in reasoning.workings:
        rows: list[list[Line]] = [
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
