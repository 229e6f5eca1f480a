"""A state that holds no secret, and that the rules can still be tried on."""

from combat_es.kit.turns import Combatant
from combat_es.model.state import FIGHT, State
from projections.secrecy.secrets import Secrets

LAST_TURN = Combatant.last_turn.name


def playable_state(seen: State, truth: State, secrets: Secrets) -> State:
    """What the viewer has seen, and the rules' notes on whose turn it is, which the board tells."""
    state, book = seen.copy(), secrets.book
    for field, value in truth.fields.get(FIGHT, {}).items():
        if not secrets.names_unseen(value):
            state.put(FIGHT, field, value)
    for who in seen.names:
        for field, value in truth.fields.get(who, {}).items() if who in secrets.hidden else ():
            entry = book.fields.get(field)
            if entry and (entry.board in ("order", "tiebreak", "due") or field == LAST_TURN):
                state.put(who, field, value)
    return state
