"""Finding which fields a rule had read when it refused, so that secrecy can judge the refusal."""

from collections.abc import Callable

from combat_es.errors import Grounds, Refused
from combat_es.model.data import Value
from combat_es.model.lines import Line
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.model.subjects import subjects_of

Decide = Callable[[State], Step]


class _WatchedState(State):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.fields = state.fields
        self.reads: set[tuple[str, str]] = set()

    def get(self, who: str, field: str) -> Value | None:
        self.reads.add((who, field))
        return super().get(who, field)


def traced(decide: Decide, state: State, line: Line) -> Step:
    """`decide(state)`. A refusal gains `grounds`, which decides again only if it is called."""
    try:
        return decide(state)
    except Refused as refusal:
        said = str(refusal)
        refusal.grounds = lambda: _grounds(decide, state, line, said)
        raise


def _grounds(decide: Decide, state: State, line: Line, said: str) -> Grounds | None:
    watched = _WatchedState(state)
    try:
        decide(watched)
    except Refused as again:
        if str(again) == said:
            return Grounds(frozenset(subjects_of(line)), frozenset(watched.reads), line.secret)
    return None
