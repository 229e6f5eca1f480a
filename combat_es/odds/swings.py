"""How far each exchange of a fight fell from what could be expected of it."""

from collections.abc import Collection

from combat_es.errors import Refused
from combat_es.kit.system import System
from combat_es.language.statements import Declaration
from combat_es.model.chronicle import Chronicle
from combat_es.model.events import Chosen, Rolled
from combat_es.model.lines import ActionLine, Answer
from combat_es.model.odds import Swing, Swings
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from combat_es.odds import forecast, work
from combat_es.odds.summary import loss
from combat_es.odds.work import Progress, TooMuchWork, Work
from combat_es.spelling import folded

MOST_FOR_ONE = work.EXACT // 8


def swings(
    system: System,
    fight: Chronicle,
    secrets: Collection[str] | None,
    progress: Progress | None = None,
) -> Swings:
    """Exchanges are weighed in order, until the work allowed for one line's odds has been spent."""
    state, spent, exchanges = State(), 0, 0
    weighed: list[Swing] = []
    for step in fight.steps:
        line = step.line
        was_rolled = any(isinstance(event, Rolled) for event in step.happenings)
        is_shown = secrets is None or not line.secret
        if (
            isinstance(line, ActionLine)
            and line.who
            and was_rolled
            and is_shown
            and not step.question
        ):
            exchanges += 1
            budget = Work(min(MOST_FOR_ONE, work.EXACT - spent))
            if budget.limit > MOST_FOR_ONE // 100:
                weighed += _swing(system, state, step, line.who, budget, secrets or ())
            spent += budget.done
            if progress:
                progress(spent, work.EXACT)
        state.apply(step)
    furthest = max(weighed, key=lambda swing: abs(swing.actual - swing.expected), default=None)
    swung = furthest if furthest and furthest.actual != furthest.expected else None
    return Swings(swung, len(weighed), exchanges, system.health)


def _swing(
    system: System, before: State, step: Step, actor: str, budget: Work, secrets: Collection[str]
) -> list[Swing]:
    """Choices are those that were made. Of those that never arose, the first legal is supposed."""
    made = (event for event in step.happenings if isinstance(event, Chosen))
    answers = [Answer(each.key, each.choice, each.who) for each in made if each.source == "typed"]
    given = Declaration(step.line, step.text, tuple(answers))
    try:
        found = forecast.first_case(system, before, given, budget)
    except (TooMuchWork, Refused):
        return []
    if not found.rests_on.isdisjoint(secrets):
        return []
    own = folded(str(before.get(actor, "side")))
    expected = sum(-lost if folded(s) == own else lost for s, lost in found.cases[0].losses.items())
    healths = {e.who: e.new for e in step.effects if e.field == system.health and is_fighter(e.who)}
    actual = sum(
        loss(system, before, who, health)
        * (-1 if folded(str(before.get(who, "side"))) == own else 1)
        for who, health in healths.items()
    )
    return [Swing(step.number, before.name(actor), float(expected), actual)]
