"""Who has yet to roll in a waiting group roll. It is tried, so no system has to say."""

from msgspec.structs import replace

from combat_es.engine.answer_policy import ASKING
from combat_es.engine.decide import again, decide_waiting
from combat_es.errors import Refused
from combat_es.kit.system import System
from combat_es.model.chronicle import Chronicle
from combat_es.model.events import Question, Rolled
from combat_es.model.group_rolls import is_group_roll
from combat_es.model.lines import ROLL_IT, Answer


def upcoming(system: System, fight: Chronicle) -> list[Question]:
    """The same question as the waiting one, for each fighter who will be asked it after."""
    waiting, asked = fight.steps[-1], fight.question
    if asked is None or not is_group_roll(waiting):
        return []
    answered = {each.who for each in waiting.answers if each.key == asked.key}
    others = [who for who in fight.state.names if who not in answered and who != asked.who]
    before = fight.state.copy()
    before.revert(waiting)
    rolls = (Answer(asked.key, ROLL_IT, who) for who in (asked.who, *others))
    try:
        tried = decide_waiting(system, before, waiting, again(waiting, *rolls), ASKING)
    except Refused:
        return []
    found: dict[str, Question] = {}
    for event in tried.happenings:
        if isinstance(event, Rolled) and event.key == asked.key and event.who in others:
            question = Question(asked.kind, event.who, asked.key)
            if asked.kind == "roll":
                question = replace(question, count=len(event.faces), sides=event.sides)
            found.setdefault(event.who, question)
    return [each for who, each in found.items() if fight.state.get(who, "auto") is not True]
