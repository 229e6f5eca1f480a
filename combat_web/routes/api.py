"""The JSON routes, for programs. docs/http.md describes them."""

from typing import TypeVar

import msgspec
from msgspec import Struct
from starlette.responses import Response

from combat_es import Fight, Refused
from combat_es.api.fight import require_referee
from combat_es.errors import NoFight
from combat_es.language.words import split
from combat_es.model.seats import Seat
from combat_web.visits import Routes, Subscription, Visit
from combat_web.workers import OpenLog
from projections.json import board, why, writes

T = TypeVar("T")

routes = Routes()


class LineBody(Struct, forbid_unknown_fields=True):
    line: str
    if_digest: str | None = None
    ask: bool = False


class ReplyBody(Struct, forbid_unknown_fields=True):
    reply: str
    if_digest: str | None = None
    ask: bool = False


@routes("GET /api/fight")
def show(visit: Visit) -> Response:
    return _json(board.data(visit.view.board()))


@routes("GET /api/why", queue="reports")
def explain(visit: Visit) -> Response:
    return _json(why.data(visit.view.why(visit["step"] or "last")))


@routes("POST /api/lines", "writer")
def record(visit: Visit) -> Response:
    body = _body(visit, LineBody)
    typed = split(body.line)
    if not typed.text:
        raise Refused("There is nothing to record in that line.")
    if typed.keyword == "fight":
        require_referee(visit.seat.actor, "start a fight")
        current = visit["fight"] or None
        started = visit.log_view.start(body.line, if_digest=body.if_digest, current=current)
        return _json(board.data(started.board))
    return _json(
        writes.recorded(visit.view.record(body.line, if_digest=body.if_digest, ask=body.ask))
    )


@routes("POST /api/answers", "writer")
def answer(visit: Visit) -> Response:
    body = _body(visit, ReplyBody)
    if body.reply.strip().lower() == "back":
        return _json(writes.recorded(visit.view.back(if_digest=body.if_digest)))
    result = visit.view.answer(body.reply, if_digest=body.if_digest, ask=body.ask)
    return _json(writes.recorded(result))


@routes("GET /api/stream")
def stream(visit: Visit) -> Subscription:
    if visit["fight"]:
        visit.log.fight(visit["fight"])
    return Subscription(_summary, heartbeat=b":\n\n")


def _summary(log: OpenLog, seat: Seat, fight: Fight | None) -> str:
    if fight is None:
        raise NoFight("No fight has been started yet.")
    return msgspec.json.encode(board.data(log.view(fight, seat).board())).decode()


def _body(visit: Visit, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(visit.received.body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused(f"The body cannot be read: {str(error)[:200]}.", code="bad-request") from None


def _json(data: object) -> Response:
    return Response(msgspec.json.encode(data), media_type="application/json")
