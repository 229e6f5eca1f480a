"""Finding which fields a rule had read when it refused, so that secrecy can judge the refusal."""

from collections.abc import Callable
from typing import Any

from combat_es.errors import Grounds, Refused
from combat_es.model.data import Value
from combat_es.model.lines import Line
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.model.subjects import subjects_of

Decide = Callable[[State], Step]


class _WatchedFields(dict[str, Value]):
    """One owner's fields. It notes each whose value is asked for."""

    def __init__(self, owner: str, fields: dict[str, Value], reads: set[tuple[str, str]]) -> None:
        super().__init__(fields)
        self._owner, self._reads = owner, reads

    def get(self, field: str, default: Any = None, /) -> Any:
        self._reads.add((self._owner, field))
        return super().get(field, default)

    def __getitem__(self, field: str) -> Value:
        self._reads.add((self._owner, field))
        return super().__getitem__(field)

    def __contains__(self, field: object) -> bool:
        self._reads.add((self._owner, str(field)))
        return super().__contains__(field)

    def items(self) -> Any:
        self._reads.update((self._owner, field) for field in self)
        return super().items()


def traced(decide: Decide, state: State, line: Line) -> Step:
    """`decide(state)`. A refusal gains `grounds`, which decides again only if it is called."""
    try:
        return decide(state)
    except Refused as refusal:
        said = str(refusal)
        refusal.grounds = lambda: _grounds(decide, state, line, said)
        raise


def _grounds(decide: Decide, state: State, line: Line, said: str) -> Grounds | None:
    watched, reads = State(), set[tuple[str, str]]()
    watched.fields = {who: _WatchedFields(who, each, reads) for who, each in state.fields.items()}
    try:
        decide(watched)
    except Refused as again:
        if str(again) == said:
            return Grounds(frozenset(subjects_of(line)), frozenset(reads), line.secret)
    return None
