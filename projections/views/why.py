"""Why a step came out as it did. It reads stored resolutions, and decides nothing."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from combat_es.model.chronicle import StepName
from combat_es.model.data import Value, spelled
from combat_es.model.events import Chosen, Resolved
from combat_es.model.lines import ActionLine, RulingLine
from combat_es.model.state import State
from combat_es.spelling import one_of
from projections.secrecy.seen import Seen
from projections.views.rolls import Roll
from projections.views.step import Resolution, StepView, step_view


class OptionUsed(Struct, frozen=True):
    """An option that a step read. `changes` are its other readings, as a what-if takes them."""

    name: str
    value: Value | None
    changes: tuple[str, ...]


class Why(Struct, frozen=True):
    """A step's resolutions, the ids of the rules that they cite, and the options that they read."""

    step: StepView
    resolutions: tuple[Resolution, ...]
    rules: tuple[str, ...]
    options: tuple[OptionUsed, ...]


def why(fight: Seen, step: StepName | None = None, rules: Sequence[str] = ()) -> Why:
    """By default, of the latest action. With `rules`, just the parts that come under those."""
    if step is None:
        actions = [each for each in fight.steps if isinstance(each.line, ActionLine)]
        step = (actions or fight.steps)[-1].number
    then = fight.until(step)
    rulings = ((each.number, each.line) for each in then.steps)
    ruled_at = {
        name: n for n, line in rulings if isinstance(line, RulingLine) for name in line.options
    }
    return explained(step_view(then.book, then.state, then.steps[-1]), then.state, ruled_at, rules)


def explained(
    view: StepView, state: State, ruled_at: Mapping[str, int], rules: Sequence[str] = ()
) -> Why:
    """`state` is the one just after the step, and `ruled_at` the step that last set each option."""
    shown = list(_telling(view))
    resolved = [each.resolved for each in view.resolutions if each.resolved]
    cited = [getattr(view.step.line, "action", "")]
    if rules:
        applied = list(dict.fromkeys(each.resolved.rule for each in shown if each.resolved))
        wanted = {one_of(name, applied, f"rule of step {view.number}") for name in rules}
        shown, resolved = _under(shown, wanted), [each for each in resolved if each.rule in wanted]
        cited = [name for name in cited if name in wanted]
    cited += (id for each in shown if each.resolved for id in _cited(each.resolved))
    cited += (check.automatic for each in resolved for check in each.checks)
    read = dict.fromkeys(name for each in resolved for name in each.options)
    options = (_option(view, state, name, ruled_at) for name in read if name in view.book.options)
    known = tuple(id for id in dict.fromkeys(cited) if id in view.book.rules)
    return Why(view, tuple(shown), known, tuple(options))


def _telling(view: StepView) -> Iterator[Resolution]:
    """The resolutions that have something to show, each with all the answers since the last."""
    answers: tuple[Roll | Chosen, ...] = ()
    for each in view.resolutions:
        resolved, answers = each.resolved, (*answers, *each.answers)
        if resolved and (resolved.outcome or _terms(resolved) or view.changes_by(resolved)):
            yield Resolution(answers, resolved)
            answers = ()
    if answers:
        yield Resolution(answers, None)


def _under(resolutions: Sequence[Resolution], rules: set[str]) -> list[Resolution]:
    """Those under the rules, with any other try at the same test, as before a reroll."""

    def tests(each: Resolution) -> set[tuple[str | None, str, str]]:
        checks = each.resolved.checks if each.resolved else ()
        return {(check.who, check.key, check.needed.label) for check in checks}

    named = [each for each in resolutions if each.resolved and each.resolved.rule in rules]
    wanted = {test for each in named for test in tests(each)}
    return [each for each in resolutions if each in named or tests(each) & wanted]


def _terms(resolved: Resolved) -> list[str]:
    """The rule of each term in its tests and sums."""
    sums = (*(check.needed for check in resolved.checks), *resolved.sums)
    return [term.rule for total in sums for term in total.terms]


def _cited(resolved: Resolved) -> list[str]:
    return [resolved.rule, *_terms(resolved)]


def _option(view: StepView, state: State, name: str, ruled_at: Mapping[str, int]) -> OptionUsed:
    value, readings = state.options.get(name), view.book.options[name].readings
    # A change from the start of the fight would be overridden by the ruling.
    prefix = f"{ruled_at[name]}:" if name in ruled_at else ""
    others = (f"{prefix}{name}={spelled(other)}" for other in readings if other != value)
    return OptionUsed(name, value, tuple(others))
