"""Which round each step belongs to."""

from collections.abc import Iterator

from combat_es.model.chronicle import Chronicle
from combat_es.model.lines import ActionLine
from combat_es.model.state import FIGHT, State
from combat_es.model.step import Step


def with_rounds(fight: Chronicle) -> Iterator[tuple[int | None, Step, State]]:
    """Each step with its round, and the state just after it, which is reused.

    A round begins with its first action, so a note or a `set` between rounds stays with the last.
    """
    round = due_round = due = None
    for step, state in fight.walk():
        line = step.line
        if isinstance(line, ActionLine) and line.who:
            # With turns, `round` already says which is due next, and `begun` which is being played.
            begun = state.get(FIGHT, "begun")
            playing = begun if isinstance(begun, int) else state.round
            # A free action begins no turn, but one by the fighter who is due is in his round.
            rounds = playing, round, due_round if line.who == due else None
            round = max(filter(None, rounds), default=None)
        due_round, due = state.round, state.turn
        yield round, step, state
