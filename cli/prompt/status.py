"""The status bar: the round and who is due, and below that whatever helps most just now."""

from prompt_toolkit.formatted_text import StyleAndTextTuples

from cli.dialogue import help_with
from cli.prompt.session import Session
from combat_es import Chronicle, Fight, Question
from combat_es.spelling import quote
from projections import View
from projections.text import printable
from projections.views.board import Board
from projections.wording import board as words
from projections.wording.questions import asked


def status_bar(session: Session) -> StyleAndTextTuples:
    if (fight := session.fight) is None:
        return [("", ' No fight yet. Start one with: fight "The road" rules=SYSTEM')]
    chronicle = fight.peek()
    board = View(fight).board()
    status = words.status(board.status) or fight.name
    if question := session.question:
        status += _sharing(fight, chronicle, question)
        hint = help_with(question)
    elif chronicle.question:
        hint = f"Waiting: {asked(chronicle.book, chronicle.state, chronicle.question)}"
    else:
        hint = _standing(board) or _first_steps(chronicle)
    return [("bold", printable(f" {status}")), ("", "\n" + printable(f" {hint}"))]


def _sharing(fight: Fight, chronicle: Chronicle, question: Question) -> str:
    """A roll that everyone makes on arriving, such as initiative, can be one for a whole side."""
    state, line = chronicle.state, chronicle.steps[-1].line
    is_ones_own = getattr(line, "action", "") and getattr(line, "who", None)
    if is_ones_own or question.kind != "roll" or question.key not in fight.system.arrival_keys:
        return ""
    side = state.get(question.who or "", "side")
    if sum(state.get(who, "side") == side for who in state.names) < 2:
        return ""
    return f"  ({quote(str(side))}.{question.key}=N is one roll for the whole side)"


def _standing(board: Board) -> str:
    """How the fighter who is due stands."""
    row = next((row for row in board.rows if row.is_due), None)
    if row is None:
        return ""
    fields = board.fight.book.fields
    cells = (
        f"{column.field} {words.cell(cell).partition('/')[0]}"
        for column, cell in zip(board.columns, row.cells, strict=True)
        if column.field in fields
        and fields[column.field].board == "column"
        and cell.value is not None
    )
    return ", ".join((*cells, *words.markers(row)))


def _first_steps(fight: Chronicle) -> str:
    if not fight.state.names:
        return "Next: add NAME side=SIDE ..., or roster FILE"
    if "start" in fight.book.actions and not fight.state.round:
        return "Next: add more fighters, or start"
    return "Type a fighter, an action and any target. Tab offers each."
