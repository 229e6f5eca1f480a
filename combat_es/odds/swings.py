"""How far the exchanges of a fight fell from what could be expected of them."""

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
from combat_es.odds.budget import Work
from combat_es.odds.forecast import TOO_MUCH, first_case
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
    """The costliest exchanges are weighed first, within the work allowed for one line's odds."""
    dealt = {
        step.number: _dealt(system, before, step, actor)
        for before, step, actor in _exchanges(fight)
        if secrets is None or not step.line.secret
    }
    costliest = set(nlargest(MOST_WEIGHED, dealt, key=lambda number: abs(dealt[number])))
    chosen = [
        (before.copy(), step, actor)
        for before, step, actor in _exchanges(fight)
        if step.number in costliest
    ]
    weighed, spent = [], 0
    for before, step, actor in sorted(chosen, key=lambda each: -abs(dealt[each[1].number])):
        allowed = Work(min(budget.EXACT // 4, budget.EXACT - spent))
        if (expected := _expected(system, before, step, actor, allowed, secrets or ())) is not None:
            actual = dealt[step.number]
            weighed.append(Swing(step.number, before.name(actor), float(expected), actual))
        spent += allowed.done
        if progress:
            progress(spent, budget.EXACT)
    swung = (swing for swing in weighed if swing.actual != swing.expected)
    furthest = max(swung, key=lambda swing: abs(swing.actual - swing.expected), default=None)
    return Swings(furthest, len(weighed), len(dealt), system.health)


def _exchanges(fight: Chronicle) -> Iterator[tuple[State, Step, str]]:
    """Each finished action that rolled dice, after the state before it. That state is reused."""
    state = State()
    for step in fight.steps:
        line, was_rolled = step.line, any(isinstance(each, Rolled) for each in step.happenings)
        if isinstance(line, ActionLine) and line.who and was_rolled and not step.question:
            yield state, step, line.who
        state.apply(step)


def _dealt(system: System, before: State, step: Step, actor: str) -> int:
    healths = {e.who: e.new for e in step.effects if e.field == system.health and is_fighter(e.who)}
    return sum(
        _sign(before, actor, before.get(who, "side")) * loss(system, before, who, health)
        for who, health in healths.items()
    )


def _expected(
    system: System, before: State, step: Step, actor: str, allowed: Work, secrets: Collection[str]
) -> Fraction | None:
    """Choices are those that were made. Of those that never arose, the first legal is supposed."""
    made = (event for event in step.happenings if isinstance(event, Chosen))
    answers = [Answer(each.key, each.choice, each.who) for each in made if each.source == "typed"]
    try:
        found = first_case(system, before, Declaration(step.line, "", tuple(answers)), allowed)
    except (*TOO_MUCH, Refused):
        return None
    if not found.rests_on.isdisjoint(secrets):
        return None
    losses = found.cases[0].losses.items()
    return sum((_sign(before, actor, side) * lost for side, lost in losses), Fraction(0))


def _sign(state: State, actor: str, side: object) -> int:
    """A loss counts against the actor if it is his own side's."""
    return -1 if folded(str(side)) == folded(str(state.get(actor, "side"))) else 1
