"""Getting in: by a private link, or by asking with an invitation."""

from contextlib import suppress

from starlette.responses import RedirectResponse, Response

from combat_es import Refused
from combat_es.errors import NoFight
from combat_web.screens import WATCHER
from combat_web.visits import Routes, Visit
from combat_web.workers import OpenLog

COOKIE_SECONDS = 400 * 24 * 3600

routes = Routes()


def cookie_name(log: OpenLog) -> str:
    """Cookies ignore ports, so two logs that are served from one machine need two names."""
    return f"seat-{log.seats.table_id}"


def without_seat(visit: Visit) -> Response:
    """The page for someone who has no seat, or who waits to be let in."""
    if request := visit.log.seats.request_of(visit.received.token):
        return visit.page("waiting", name=request.name)
    page = visit.page("enter", is_turned_away=bool(visit.received.token))
    page.status_code = 401
    return page


@routes("GET /enter", "anyone")
def ask_for_link(visit: Visit) -> Response:
    return visit.page("enter", is_turned_away=False)


@routes("POST /enter", "anyone")
def enter(visit: Visit) -> Response:
    token = visit["token"].rpartition("#")[2]
    if visit.log.seats.opened_by(token) is None:
        raise Refused(
            "That link opens no seat at this table.",
            "Ask the referee for a new one.",
            code="no-seat",
        )
    return _with_cookie(visit, token)


@routes("GET /join/{invitation}", "anyone")
def join(visit: Visit) -> Response:
    _check_invitation(visit)
    if visit.seat_if_any or visit.log.seats.request_of(visit.received.token):
        return RedirectResponse("/", 303)
    rows = []
    with suppress(NoFight):
        rows = list(visit.log.view(visit.log.fight(None), WATCHER).board().rows)
    return visit.page("join", invitation=visit["invitation"], rows=rows)


@routes("POST /join/{invitation}", "anyone")
def ask_for_seat(visit: Visit) -> Response:
    _check_invitation(visit)
    if visit.seat_if_any or visit.log.seats.request_of(visit.received.token):
        return _with_cookie(visit, visit.received.token)
    return _with_cookie(visit, visit.log.seats.request(visit["name"], visit.all("fighter")))


def _check_invitation(visit: Visit) -> None:
    if not visit.log.seats.is_invitation(visit["invitation"]):
        raise Refused(
            "That invitation is not for this table, or has ended.",
            "Scan the code on the referee's screen.",
            code="no-seat",
        )


def _with_cookie(visit: Visit, token: str) -> Response:
    response = visit.done(go_to="/")
    is_secure = visit.received.is_secure
    response.set_cookie(
        cookie_name(visit.log), token, COOKIE_SECONDS, secure=is_secure, httponly=True
    )
    return response
