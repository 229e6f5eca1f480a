"""Steps in which several fighters each make the same roll, such as initiative."""

from combat_es.model.lines import ActionLine, AddLine
from combat_es.model.step import Step


def is_group_roll(step: Step) -> bool:
    """Whether a step that is no one fighter's action waits for a die or a number."""
    line, question = step.line, step.question
    is_everyones = isinstance(line, AddLine) or (isinstance(line, ActionLine) and not line.who)
    return bool(is_everyones and question and question.kind != "field" and not question.choices)
