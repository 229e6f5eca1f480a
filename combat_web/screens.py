"""The live part of a page: what one seat sees of the table at this moment."""

from contextlib import suppress
from itertools import takewhile

from msgspec import Struct

from combat_es import Fight
from combat_es.installed import NotInstalled
from combat_es.model.lines import ActionLine
from combat_es.model.seats import Seat
from combat_es.spelling import folded
from combat_web.rendering import render
from combat_web.workers import OpenLog
from projections.live_view import LiveView
from projections.story.feed import FeedItem
from projections.views.asks import Ask
from projections.views.board import INITIATIVE, Board, Row
from projections.views.controls import Control
from projections.wording.arithmetic import bound
from projections.wording.board import legend
from projections.wording.questions import asked

STEPS_SHOWN = 20
STEPS_IN_PANEL = 2
STEPS_ON_TELEVISION = 4
SIDE_COLOURS = 6
WATCHER = Seat("", "watcher")


class Prompt(Struct, frozen=True):
    """A question with its words. `choices` pairs each with the number that it needs, if known."""

    ask: Ask
    words: str
    choices: tuple[tuple[str, str], ...]


class Turn(Struct, frozen=True):
    """What a seat can do now.

    Attributes:
        acting: The one fighter whose `actions` are laid out.
        able: The fighters to pick from, when nobody is due.
        lines: The lines that name nobody, such as `start`.
    """

    prompts: tuple[Prompt, ...] = ()
    acting: Row | None = None
    actions: tuple[Control, ...] = ()
    able: tuple[Row, ...] = ()
    lines: tuple[Control, ...] = ()


def table(log: OpenLog, seat: Seat, fight: Fight | None) -> str:
    """The referee's or a player's screen. A watcher gets the television."""
    if seat.role == "watcher":
        return television(log, seat, fight)
    is_referee = seat.role == "referee"
    requests, seated = (log.seats.requests(), log.seats.all(fight)) if is_referee else ([], [])
    door = {"is_referee": is_referee, "requests": requests, "seated": seated}
    if fight is None:
        return render("parts/no_fight", **door)
    view = log.view(fight, seat)
    board, feed, has_rules = view.board(), view.feed(STEPS_SHOWN), _has_rules(fight)
    own, turn = view.own_fighters, _turn(view, board)
    played = {folded(name) for each in seated for name in each.fighters}
    asks = [each.ask for each in turn.prompts] if is_referee else []
    return render(
        "parts/table",
        **common(view),
        **door,
        feed=feed,
        lately=_lately(view, feed),
        own=own,
        sheets=list(map(view.sheet, own)),
        turn=turn,
        has_rules=has_rules,
        acting_sheet=view.sheet(turn.acting.id) if turn.acting else None,
        automatic=_automatic(board) if is_referee and has_rules else [],
        rules=fight.listing.rules,
        unplayed=[each for each in asks if folded(each.name) not in played],
    )


def television(log: OpenLog, seat: Seat, fight: Fight | None) -> str:
    """What every player may see, whoever's browser shows it."""
    if fight is None:
        return render("parts/no_fight", is_referee=False, requests=[], seated=[])
    view = log.view(fight, WATCHER)
    return render("parts/television", **common(view), feed=view.feed(STEPS_ON_TELEVISION), own=[])


def common(view: LiveView) -> dict[str, object]:
    """The board and what surrounds it."""
    board = view.board()
    seen, question = board.fight, board.question
    return {
        "fight": str(view.fight.id),
        "moment": view.moment,
        "title": seen.listing.name,
        "game": seen.book.title,
        "status": board.status,
        "columns": board.columns,
        "rows": board.rows,
        "places": board.places,
        "step": board.step.number,
        "colours": colours(board),
        "waiting": asked(seen.book, seen.state, question, is_typed=False) if question else "",
        "legend": list(legend(seen.book, board.columns)),
        "news": view.news,
    }


def colours(board: Board) -> dict[str, int]:
    """The number of each fighter's side, in the order that the sides arrived."""
    state, sides = board.fight.state, dict[str, int]()
    return {
        who: sides.setdefault(state.side_key(who), len(sides)) % SIDE_COLOURS for who in state.names
    }


def _turn(view: LiveView, board: Board) -> Turn:
    own, is_referee = view.own_fighters, view.viewer.is_referee
    try:
        if board.question:
            return Turn(tuple(_prompt(board, each) for each in view.asks()))
        if not is_referee and not _may_be_due(board, own):
            return Turn()
        controls = view.controls()
        rows = [row for row in board.rows if not row.is_out and (is_referee or row.id in own)]
        rows = [row for row in rows if row.is_due] or rows
        lines = (
            tuple(controls.of_fight())
            if rows and not (board.status.winner and board.status.round)
            else ()
        )
        if not board.status.due and any(line.name == "round" for line in lines):
            lines = tuple(line for line in lines if line.name != "next")
        actions = tuple(controls.of_fighter(rows[0].id)) if len(rows) == 1 else ()
        if actions or (len(rows) == 1 and rows[0].is_due):
            return Turn((), rows[0], actions, (), lines)
        can_act = len(rows) > 1 and any(controls.of_fighter(row.id) for row in rows[:2])
        return Turn(able=tuple(rows) if can_act else (), lines=lines)
    except NotInstalled:
        return Turn()


def _lately(view: LiveView, feed: list[FeedItem]) -> list[FeedItem]:
    """The last steps that are news, oldest first. A query or a bare end of a turn is not."""
    ends = {
        step.number
        for step in view.seen.steps[-STEPS_SHOWN:]
        if isinstance(step.line, ActionLine) and step.line.action in ("next", "round")
    }
    news = [
        each for each in feed if each.queried is None and (each.changes or each.step not in ends)
    ]
    return news[:STEPS_IN_PANEL][::-1]


def _has_rules(fight: Fight) -> bool:
    """False of a system that only records what is said, which leaves the dice to the table."""
    with suppress(NotInstalled):
        return fight.system.any_action is None
    return False


def _may_be_due(board: Board, own: list[str]) -> bool:
    """Whether a player has anything to do. In an order with nobody due, it is a hidden turn."""
    state = board.fight.state
    if board.status.winner:
        return bool(own)
    is_ordered = state.round and any(state.get(who, INITIATIVE) is not None for who in own)
    return state.turn in own if state.turn or is_ordered else bool(own)


def _automatic(board: Board) -> list[str]:
    """The names of those on `auto` who are due, one after another."""
    state, rows = board.fight.state, [row for row in board.rows if not row.is_out]
    due = next((place for place, row in enumerate(rows) if row.is_due), None)
    coming = [] if due is None else rows[due:] + rows[:due]
    return [row.name for row in takewhile(lambda row: state.get(row.id, "auto") is True, coming)]


def _prompt(board: Board, ask: Ask) -> Prompt:
    seen, question = board.fight, ask.question
    needs = {choice: bound(total, question.over) for choice, total in question.needs.items()}
    choices = tuple((seen.state.name(each), needs.get(each, "")) for each in question.choices)
    return Prompt(ask, asked(seen.book, seen.state, question, is_typed=False), choices)
