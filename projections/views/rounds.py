"""Which round each step belongs to."""

from collections.abc import Iterator

from combat_es.model.chronicle import Chronicle
from combat_es.model.lines import ActionLine, RollLine
from combat_es.model.state import FIGHT, State
from combat_es.model.step import Step


def with_rounds(fight: Chronicle) -> Iterator[tuple[int | None, Step, State]]:
    """Each step with its round, and the state just after it, which is reused.

    A round begins with its first action, so a note or a `set` between rounds stays with the last.
    """
    round = due_round = due = None
    for step, state in fight.walk():
        line, begun = step.line, state.get(FIGHT, "begun")
        if isinstance(line, ActionLine) and (line.who or line.action == "next"):
            # With turns, `round` already says which is due next, and `begun` which is being played.
            playing = begun if isinstance(begun, int) else state.round if line.who else due_round
            # A free action begins no turn, but one by the fighter who is due is in his round.
            rounds = playing, round, due_round if line.who and line.who == due else None
            round = max(filter(None, rounds), default=None)
        elif _is_a_move(fight, step, due):
            round = due_round or round
        due_round, due = state.round, state.turn
        yield round, step, state


def _is_a_move(fight: Chronicle, step: Step, due: str | None) -> bool:
    """Whether a line that is no fighter's action belongs to the turn that is due."""
    line = step.line
    if isinstance(line, RollLine):
        return not fight.book.health or line.who == due
    if isinstance(line, ActionLine) and line.targets:
        return not fight.book.health or due in (*line.targets, line.arguments.get("by"))
    return False
