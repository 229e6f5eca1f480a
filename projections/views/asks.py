"""The questions that a viewer can answer now."""

from hashlib import sha256

import msgspec
from msgspec import Struct

from combat_es import Question, Refused, Step
from combat_es.model.lines import ROLL_IT
from combat_es.spelling import quote
from projections.secrecy.seen import Seen


class Ask(Struct, frozen=True):
    """A question for the viewer.

    Attributes:
        id: It lasts as long as this very question does, whatever else is written meanwhile.
        name: The name of the fighter who is asked. Empty if the question is nobody's.
        is_early: Whether another fighter comes first, in a roll that they all make.
    """

    id: str
    question: Question
    name: str
    is_early: bool = False

    def reply(self, typed: str) -> str:
        """The reply that gives this question, and no later one, what was typed or picked."""
        question = self.question
        values = [typed.strip()] if question.choices else typed.replace(",", " ").split()
        if not any(values):
            raise Refused("Nothing was entered.")
        if len(values) > (most := max(question.count, 1)):
            raise Refused(f"That is {len(values)} numbers, and {most} will do.")
        if not self.is_early:
            return " ".join(quote(value, always=bool(question.choices)) for value in values)
        if len(values) < most and values != [ROLL_IT]:
            raise Refused(f"Give all {most} dice together.")
        return self.keyed(",".join(values))

    def keyed(self, value: str) -> str:
        """`Ann.init=7`."""
        owner = f"{quote(self.name, always=True)}." if self.name else ""
        return f"{owner}{self.question.key}={quote(value)}"


def ask(fight: Seen, question: Question, *, group_roll: Step | None, is_early: bool) -> Ask:
    """`group_roll` is the waiting step, if it is one: there only a fighter's own dice count."""
    step, who = fight.steps[-1], question.who
    progress: object = (step.happenings, step.spare, question)
    if group_roll:
        progress = [(each.key, each.value) for each in group_roll.answers if each.who == who]
    facts = (fight.listing.id, step.number, step.line, who, question.key, progress)
    return Ask(fingerprint(facts), question, fight.state.name(who) if who else "", is_early)


def fingerprint(facts: object) -> str:
    return sha256(msgspec.json.encode(facts, order="sorted")).hexdigest()[:20]
