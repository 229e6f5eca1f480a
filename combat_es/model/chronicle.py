"""A fight as it is read: all that a projection needs, and nothing that writes."""

from collections.abc import Iterator, Sequence
from typing import Self, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from combat_es.errors import Refused
from combat_es.model.catalogue import Listed
from combat_es.model.conditions import conditions
from combat_es.model.events import Question
from combat_es.model.fold import AuditItem
from combat_es.model.rulebook import Rulebook
from combat_es.model.sheet import Sheet, sheets
from combat_es.model.state import State
from combat_es.model.step import Step

StepName = int | str
"""A step's number, or `last`."""


class Waiting(TypedDict):
    who: str
    key: str


class Summary(TypedDict):
    """The state of a fight in plain values. It is the JSON of the board."""

    fight: str
    id: str
    session: str
    rules: str
    options: Sheet
    step: int
    round: int | None
    turn: str | None
    digest: str
    waiting: Waiting | None
    fighters: dict[str, Sheet]
    conditions: dict[str, dict[str, int | None]]


class Chronicle(Struct, frozen=True):
    """A fight at one moment: its timeline of `steps`, the `state` they add up to, and its audit."""

    listing: Listed
    book: Rulebook
    digest: str
    steps: Sequence[Step]
    state: State
    audit: Sequence[AuditItem]

    @property
    def question(self) -> Question | None:
        return self.steps[-1].question

    def position(self, name: StepName) -> int:
        """Where a step stands on the timeline."""
        wanted = str(name).strip().lower()
        if wanted == "last":
            return len(self.steps) - 1
        for position, step in enumerate(self.steps):
            if str(step.number) == wanted:
                return position
        raise Refused(
            f'There is no step {name} in "{self.listing.name}" as it stands.',
            f"The steps are {spans([step.number for step in self.steps])}, or `last`.",
        )

    def until(self, name: StepName) -> Self:
        """The fight as it stood just after a step."""
        steps = self.steps[: self.position(name) + 1]
        return replace(self, steps=steps, state=State(steps))

    def walk(self) -> Iterator[tuple[Step, State]]:
        """Each step with the state just after it. The one state is reused: copy it to keep it."""
        state = State()
        for step in self.steps:
            state.apply(step)
            yield step, state

    def summary(self) -> Summary:
        state, question = self.state, self.question
        return Summary(
            fight=self.listing.name,
            id=str(self.listing.id),
            session=self.listing.session,
            rules=self.book.name,
            options=dict(state.options),
            step=self.steps[-1].number,
            round=state.round,
            turn=state.name(state.turn) if state.turn else None,
            digest=self.digest,
            waiting=Waiting(who=state.name(question.who), key=question.key) if question else None,
            fighters=sheets(self.book, state),
            conditions={
                name: {each.name: each.rounds for each in borne}
                for who, name in state.names.items()
                if (borne := conditions(state, who))
            },
        )


def spans(numbers: Sequence[int]) -> str:
    """`0-4, 7, 9-12`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return ", ".join("-".join(map(str, run)) for run in runs)
