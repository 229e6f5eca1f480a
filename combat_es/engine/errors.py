"""The exceptions that stop a rule: a missing answer, and an illegal one."""

from collections.abc import Sequence

from combat_es.errors import Refused
from combat_es.model.events import Question
from combat_es.model.lines import Answer


class Unanswered(Exception):
    """A question has no answer yet. `partial` holds any faces of its pool that were given."""

    def __init__(self, question: Question, partial: Sequence[Answer] = ()) -> None:
        self.question, self.partial = question, partial


class IllegalAnswer(Refused):
    """A face that the die lacks, or a choice that is not on offer."""

    def __init__(self, message: str, hint: str, rule: str, answer: Answer) -> None:
        super().__init__(message, hint, rule=rule)
        self.answer = answer
