"""The answers that a step has in hand, and which of them a question gets."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from combat_es.model.lines import Answer

Slot = tuple[str | None, str | None, str | None, int | None]


def _precedence(item: tuple[int, Answer]) -> tuple[bool, int]:
    """A fighter's own answer comes before his side's, and otherwise they go as typed."""
    index, answer = item
    return answer.side is not None or answer.source == "shared", index


class AnswerQueue:
    """A step's unused answers. A question takes one pinned to it, its fighter's, or anyone's."""

    def __init__(self, answers: Iterable[Answer]) -> None:
        self.refill(answers)

    def refill(self, answers: Iterable[Answer]) -> None:
        """Hold just these answers."""
        self._left = dict(enumerate(answers))
        self._queues: defaultdict[Slot, list[int]] = defaultdict(list)
        # Queues are taken from the end.
        for index, answer in sorted(self._left.items(), key=_precedence, reverse=True):
            self._queues[answer.key, answer.who, answer.scope, answer.sides].append(index)

    @property
    def left(self) -> tuple[Answer, ...]:
        return tuple(self._left.values())

    def holds(self, who: str | None, key: str, scope: str) -> bool:
        """Whether any answer is left that a question of this fighter and key could take."""
        return any(
            answer.key == key and answer.who in (None, who) and answer.scope in (None, scope)
            for answer in self._left.values()
        )

    def peek(self, who: str | None, key: str, scope: str, sides: int | None) -> Answer | None:
        queue = self._queue(who, key, scope, sides)
        return self._left[queue[-1]] if queue else None

    def take(self, who: str | None, key: str, scope: str, sides: int | None) -> Answer | None:
        queue = self._queue(who, key, scope, sides)
        return self._left.pop(queue.pop()) if queue else None

    def take_choice(
        self, who: str | None, key: str, scope: str, choices: Sequence[str]
    ) -> Answer | None:
        """Take the answer to a choice. With one option, any other answer is left for later."""
        answer = self.peek(who, key, scope, None)
        if answer is None or (len(choices) == 1 and answer.value != choices[0]):
            return None
        return self.take(who, key, scope, None)

    def peek_bare(self) -> Answer | None:
        queue = self._queues[None, None, None, None]
        return self._left[queue[-1]] if queue else None

    def take_bare(self) -> Answer | None:
        queue = self._queues[None, None, None, None]
        return self._left.pop(queue.pop()) if queue else None

    def share(self, taken: Answer, value: str) -> None:
        """A side's roll has been made: the rest of the side get copies of it."""
        served = {taken.who}
        for index, answer in self._left.items():
            if (answer.side, answer.key) == (taken.side, taken.key) and answer.who not in served:
                served.add(answer.who)
                self._left[index] = replace(answer, value=value, side=None, source="shared")

    def _queue(self, who: str | None, key: str, scope: str, sides: int | None) -> list[int] | None:
        queues = self._queues
        return (
            queues.get((key, who, scope, sides))
            or queues.get((key, who, None, None))
            or queues.get((key, None, None, None))
        )
