"""The table itself: the live page, a fighter's page, actions and answers."""

from collections.abc import Callable

import msgspec
from markupsafe import Markup
from msgspec.structs import replace
from starlette.responses import JSONResponse, PlainTextResponse, Response

from combat_es import Fight, Move, Refused
from combat_es.api.fight import require_referee
from combat_es.completion import KEYWORDS, unfinished
from combat_es.errors import NoFight
from combat_es.language.words import split
from combat_es.model.seats import Seat
from combat_es.spelling import quote
from combat_web import limits, screens
from combat_web.rendering import link
from combat_web.routes.entry import without_seat
from combat_web.streams import Draw
from combat_web.visits import Routes, Subscription, Visit
from combat_web.workers import OpenLog
from projections.wording.brief_odds import brief, of_choice

MOST_SUGGESTIONS = 12
PING = b"event: ping\ndata:\n\n"

routes = Routes()


@routes("GET /", "anyone")
def table(visit: Visit) -> Response:
    if visit.seat_if_any is None:
        return without_seat(visit)
    return _live_page(visit, screens.table, "/stream")


@routes("GET /watch")
def television(visit: Visit) -> Response:
    return _live_page(visit, screens.television, "/watch/stream")


def _live_page(visit: Visit, draw: Draw, stream: str) -> Response:
    try:
        fight = visit.log.fight(visit["fight"] or None)
    except NoFight:
        fight = None
    content = Markup(draw(visit.log, visit.seat, fight))
    return visit.page("live", content=content, stream=link(stream, fight=visit["fight"]))


@routes("GET /stream")
def table_stream(visit: Visit) -> Subscription:
    return Subscription(_table_event, PING)


@routes("GET /watch/stream")
def television_stream(visit: Visit) -> Subscription:
    return Subscription(_television_event, PING)


def _table_event(log: OpenLog, seat: Seat, fight: Fight | None) -> str:
    return msgspec.json.encode(screens.table(log, seat, fight)).decode()


def _television_event(log: OpenLog, seat: Seat, fight: Fight | None) -> str:
    return msgspec.json.encode(screens.television(log, seat, fight)).decode()


@routes("GET /fighter")
def fighter(visit: Visit) -> Response:
    view, who = visit.view, visit["who"]
    sheet, board, controls = view.sheet(who), view.board(), view.controls()
    return visit.fight_page(
        "fighter",
        sheet=sheet,
        row=next(row for row in board.rows if row.id == who),
        columns=board.columns,
        actions=[] if board.question else controls.of_fighter(who),
        effects=[] if board.question else controls.upon(who),
        is_played=view.viewer.is_referee or who in view.own_fighters,
        is_waiting=board.question is not None,
        conditions=controls.conditions(who),
        has_protection=not view.fight.system.any_action,
        switches=controls.switches(who),
    )


@routes("GET /action")
def action(visit: Visit) -> Response:
    view, who = visit.view, visit["who"]
    name, board = view.sheet(who).name, view.board()
    form = None if board.question else view.controls().form(who, visit["action"])
    if form is None:
        raise Refused(f"{name} cannot do that now.")
    rows = {row.id: row for row in board.rows}
    return visit.fight_page(
        "action",
        actor=rows[who],
        form=form,
        targets=[rows[each] for each in form.targets],
        unlikely=[rows[each] for each in form.unlikely],
        columns=board.columns,
        colours=screens.colours(board),
    )


@routes("POST /moves")
def move(visit: Visit) -> Response:
    digest = visit.if_digest
    visit.view.record(_move_of(visit), if_digest=digest, ask=True)
    return visit.done()


def _move_of(visit: Visit) -> Move:
    """A form's action. What was tapped or typed comes before what was merely ticked."""
    targets = visit.all("target") or visit.all("ticked")
    move = visit.view.move(visit["who"], visit["action"], targets)
    move = replace(move, values=visit.prefixed("value:"), text=visit["text"] or visit["answer"])
    any_action = visit.view.fight.system.any_action
    is_own_verb = any_action and move.action == any_action.name and move.text
    return replace(move, action=move.text, text="") if is_own_verb else move


@routes("POST /auto")
def auto(visit: Visit) -> Response:
    """Tactics play those who are named, or else whoever is due."""
    names = ",".join(quote(name, always=True) for name in visit.all("name"))
    visit.view.record(f"auto {names}", if_digest=visit.if_digest, ask=True)
    return visit.done()


@routes("POST /answers")
def answer(visit: Visit) -> Response:
    visit.view.give(visit.all("ask"), visit["pick"] or visit["reply"])
    return visit.done()


@routes("GET /dice")
def dice(visit: Visit) -> Response:
    return visit.fight_page("dice", sheet=visit.view.sheet(visit["who"]))


@routes("POST /rolls")
def roll(visit: Visit) -> Response:
    who = quote(visit.view.sheet(visit["who"]).name, always=True)
    reason = f"reason={quote(visit['reason'], always=True)}" if visit["reason"] else ""
    bonus = visit["bonus"] if visit["bonus"][:1] in ("", "+", "-") else f"+{visit['bonus']}"
    dice = (visit["pick"] or visit["dice"]) + bonus
    visit.view.record(f"roll {who} {dice} {reason}", if_digest=visit.if_digest, ask=True)
    return visit.done()


@routes("POST /notes")
def note(visit: Visit) -> Response:
    text = quote(visit["text"], always=True)
    visit.view.record(f"note {text}", if_digest=visit.if_digest, ask=True)
    return visit.done()


@routes("POST /back")
def back(visit: Visit) -> Response:
    visit.view.back(if_digest=visit.if_digest)
    return visit.done()


@routes("POST /lines")
def line(visit: Visit) -> Response:
    """The line box. While a step waits, what begins with no keyword is a reply to it."""
    text = visit["line"]
    typed = split(text)
    if not typed.text:
        raise Refused("There is nothing to record in that line.")
    view, digest = visit.view, visit.if_digest
    if typed.keyword == "fight":
        require_referee(visit.seat.actor, "start a fight")
        # With from=, a digest would be taken as that fight's, which need not be on the screen.
        guard = None if any(pair.key == "from" for pair in typed.pairs) else digest
        visit.log_view.start(text, if_digest=guard, current=visit["fight"])
        return visit.done(go_to="/")
    commands: dict[str, Callable[..., object]] = {
        "undo": view.undo,
        "redo": view.redo,
        "back": view.back,
    }
    if command := commands.get(typed.text.lower()):
        command(if_digest=digest)
    elif view.seen.question and typed.keyword not in (*KEYWORDS, *view.seen.book.actions):
        view.answer(text, if_digest=digest, ask=True)
    elif view.record(text, if_digest=digest, ask=True).is_check:
        return visit.done("As expected.")
    return visit.done()


@routes("GET /suggestions", queue="reports")
def suggestions(visit: Visit) -> Response:
    text = visit.received.values.get("text", "")
    kept = text[: len(text) - unfinished(text).length]
    found = visit.view.suggest(text)[:MOST_SUGGESTIONS]
    return JSONResponse(
        [{"word": each.word, "about": each.about, "line": kept + each.text} for each in found]
    )


@routes("GET /odds", queue="odds")
def odds(visit: Visit) -> Response:
    """The odds on one button: an action against a target, or a choice. It may well be blank."""
    view, progress = visit.view, visit.time_limit(limits.ODDS_SECONDS)
    if visit["choice"] and (question := view.seen.question):
        found = view.odds_if_any(None, progress)
        words = brief(of_choice(found, question.key, visit["choice"])) if found else ""
    else:
        move = _move_of(visit)
        found = view.odds_if_any(move.line, progress)
        words = brief(found.cases, next(iter(move.targets), "")) if found else ""
    return PlainTextResponse(words)
