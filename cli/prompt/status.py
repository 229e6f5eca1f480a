"""The status bar: the round and who is due, and below that whatever helps most just now."""

from prompt_toolkit.formatted_text import StyleAndTextTuples

from cli.exchange import help_with
from cli.prompt.session import Session
from combat_es import Chronicle, Fight, Question
from combat_es.api.glance import glance
from combat_es.model.data import spelled
from combat_es.model.lines import ActionLine
from combat_es.model.sheet import public_value
from combat_es.spelling import quote
from projections import board, working
from projections.text import printable


def status_bar(session: Session) -> StyleAndTextTuples:
    if (fight := session.fight) is None:
        return [("", ' No fight yet. Start one with: fight "The road" rules=SYSTEM')]
    chronicle = glance(fight)
    status = board.status(chronicle.book, chronicle.state) or fight.name
    if question := session.question:
        status += _sharing(fight, chronicle, question)
        hint = help_with(question)
    elif chronicle.question:
        hint = f"Waiting: {working.asked(chronicle.book, chronicle.state, chronicle.question)}"
    else:
        hint = _standing(chronicle) or _first_steps(chronicle)
    return [("bold", printable(f" {status}")), ("", "\n" + printable(f" {hint}"))]


def _sharing(fight: Fight, chronicle: Chronicle, question: Question) -> str:
    """A roll that everyone makes on arriving, such as initiative, can be one for a whole side."""
    state, line = chronicle.state, chronicle.steps[-1].line
    is_ones_own = isinstance(line, ActionLine) and line.who
    if is_ones_own or question.kind != "roll" or question.key not in fight.system.arrival_keys:
        return ""
    side = state.get(question.who or "", "side")
    if sum(state.get(who, "side") == side for who in state.names) < 2:
        return ""
    return f"  ({quote(str(side))}.{question.key}=N is one roll for the whole side)"


def _standing(fight: Chronicle) -> str:
    """How whoever is due stands."""
    book, state = fight.book, fight.state
    if (who := state.turn) is None:
        return ""
    cells = (
        f"{name} {spelled(public_value(book, state, name, value))}"
        for name, entry in book.fields.items()
        if entry.board == "column" and (value := state.get(who, name)) is not None
    )
    return ", ".join((*cells, *board.conditions(book, state, who)))


def _first_steps(fight: Chronicle) -> str:
    if not fight.state.names:
        return "Next: add NAME side=SIDE ..., or roster FILE"
    if "start" in fight.book.actions and not fight.state.round:
        return "Next: add more fighters, or start"
    return "Type a fighter, an action and any target. Tab offers each."
