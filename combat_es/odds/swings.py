"""Finds the exchange whose losses were furthest from their expected value."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from heapq import nlargest

from combat_es.errors import Refused
from combat_es.kit.system import System
from combat_es.language.statements import Declaration
from combat_es.model.chronicle import Chronicle
from combat_es.model.events import Chosen, Rolled
from combat_es.model.lines import ActionLine, Answer
from combat_es.model.odds import Swing, Swings
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from combat_es.odds import budget
from combat_es.odds.budget import Budget
from combat_es.odds.forecast import TOO_COSTLY, first_case
from combat_es.odds.summary import loss
from combat_es.progress import Progress
from combat_es.spelling import folded

MOST_WEIGHED = 100


def swings(
    system: System,
    fight: Chronicle,
    secrets: Collection[str] | None,
    progress: Progress | None = None,
) -> Swings:
    """Compare actual with expected losses, largest first, within the budget for one line.

    `secrets` is None for the referee. For players, exchanges that depend on one are skipped.
    """
    net_losses = {
        step.number: _net_loss(system, before, step, actor)
        for before, step, actor in _exchanges(fight)
        if secrets is None or not step.line.secret
    }
    costliest = set(nlargest(MOST_WEIGHED, net_losses, key=lambda number: abs(net_losses[number])))
    chosen = [
        (before.copy(), step, actor)
        for before, step, actor in _exchanges(fight)
        if step.number in costliest
    ]
    weighed, spent = [], 0
    for before, step, actor in sorted(chosen, key=lambda each: -abs(net_losses[each[1].number])):
        allowed = Budget(min(budget.EXACT // 4, budget.EXACT - spent))
        if (expected := _expected(system, before, step, actor, allowed, secrets or ())) is not None:
            actual = net_losses[step.number]
            weighed.append(Swing(step.number, before.name(actor), float(expected), actual))
        spent += allowed.spent
        if progress:
            progress(spent, budget.EXACT)
    swung = (swing for swing in weighed if swing.actual != swing.expected)
    furthest = max(swung, key=lambda swing: abs(swing.actual - swing.expected), default=None)
    return Swings(furthest, len(weighed), len(net_losses), system.health)


def _exchanges(fight: Chronicle) -> Iterator[tuple[State, Step, str]]:
    """The state before, the step and the actor of each finished action that rolled dice.

    The state is one object, updated in place: copy it to keep it.
    """
    state = State()
    for step in fight.steps:
        line, was_rolled = step.line, any(isinstance(each, Rolled) for each in step.happenings)
        if isinstance(line, ActionLine) and line.who and was_rolled and not step.question:
            yield state, step, line.who
        state.apply(step)


def _net_loss(system: System, before: State, step: Step, actor: str) -> int:
    """The health that a step cost other sides, less what it cost the actor's."""
    healths = {e.who: e.new for e in step.effects if e.field == system.health and is_fighter(e.who)}
    return sum(
        _sign(before, actor, before.get(who, "side")) * loss(system, before, who, health)
        for who, health in healths.items()
    )


def _expected(
    system: System, before: State, step: Step, actor: str, allowed: Budget, secrets: Collection[str]
) -> Fraction | None:
    """The expected net loss of a step, or None if it is too costly, illegal or secret.

    Typed choices are kept. Any other takes its default, or else the first legal value.
    """
    made = (event for event in step.happenings if isinstance(event, Chosen))
    answers = [Answer(each.key, each.choice, each.who) for each in made if each.source == "typed"]
    try:
        found = first_case(system, before, Declaration(step.line, "", tuple(answers)), allowed)
    except (*TOO_COSTLY, Refused):
        return None
    if not found.rests_on.isdisjoint(secrets):
        return None
    losses = found.cases[0].losses.items()
    return sum((_sign(before, actor, side) * lost for side, lost in losses), Fraction(0))


def _sign(state: State, actor: str, side: object) -> int:
    """-1 for the actor's own side, and 1 for any other."""
    return -1 if folded(str(side)) == folded(str(state.get(actor, "side"))) else 1
