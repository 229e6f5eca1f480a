"""The application: every request is given a seat, and then handed to its route's thread."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from combat_es import Forbidden, Refused
from combat_es.model.seats import Seat
from combat_web import limits, receiving, refusals
from combat_web.guard import RequestGuard
from combat_web.rendering import asset_routes, render
from combat_web.routes import ENDPOINTS
from combat_web.routes.entry import cookie_name
from combat_web.site import Site
from combat_web.streams import Broadcaster, Screen
from combat_web.visits import Endpoint, Queue, Received, Subscription, Visit
from combat_web.workers import OpenLog, Worker

FIGHTS_KEPT: dict[Queue, int] = {"live": 32, "odds": 4, "reports": 4, "replays": 2}


class App:
    """An ASGI application that serves one log, which must exist."""

    def __init__(self, location: str, site: Site) -> None:
        self._site = site
        self._workers = {queue: Worker(location, room) for queue, room in FIGHTS_KEPT.items()}
        self._broadcaster = Broadcaster(self._workers["live"])
        self._rates = limits.RateLimiter()
        self._slow_requests: Counter[str] = Counter()
        routes = [
            Route(each.path, partial(self._respond, each), methods=[each.method])
            for each in ENDPOINTS
        ]
        app = Starlette(
            routes=[*routes, *asset_routes()],
            exception_handlers={HTTPException: _no_such_route, Exception: _internal_error},
            lifespan=self._lifespan,
        )
        # Behind a proxy, its redirect would lead from https to http.
        app.router.redirect_slashes = False
        self._app = RequestGuard(app, site)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    def wind_down(self) -> None:
        """End the streams and long reports, which would otherwise hold up a shutdown."""
        self._broadcaster.close_all()
        for worker in self._workers.values():
            worker.interrupt()

    @asynccontextmanager
    async def _lifespan(self, _: Starlette) -> AsyncIterator[None]:
        following = asyncio.create_task(self._broadcaster.follow())
        try:
            yield
        finally:
            following.cancel()
            for worker in self._workers.values():
                worker.close()

    async def _respond(self, endpoint: Endpoint, request: Request) -> Response:
        seat = None
        try:
            token, seat = await self._workers["live"].run(partial(_identify, endpoint, request))
            self._admit(endpoint, request, seat)
            received = await receiving.receive(request, endpoint, token)
            with self._queueing(endpoint, seat):
                job = partial(self._handle, endpoint, received)
                result = await self._workers[endpoint.queue].run(job)
            if isinstance(result, Response):
                return result
            assert seat, "only a seat may have a stream"
            screen = Screen(token, seat.name, received.values.get("fight") or None, result.draw)
            return _EventStream(self._broadcaster, screen, result.heartbeat)
        except Refused as refusal:
            is_referee = seat is not None and seat.role == "referee"
            return _refuse(request, refusal if is_referee else refusals.without_location(refusal))
        finally:
            if request.method == "POST":
                self._broadcaster.wake()

    def _admit(self, endpoint: Endpoint, request: Request, seat: Seat | None) -> None:
        if seat is None:
            allowed = self._rates.allows(
                request.client and request.client.host, limits.STRANGER_RATE
            )
        else:
            rate = limits.REFEREE_RATE if seat.role == "referee" else limits.PLAYER_RATE
            allowed = self._rates.allows(("seat", seat.name), rate)
        if not allowed:
            raise refusals.too_many("requests")
        _check_access(endpoint, seat)

    @contextmanager
    def _queueing(self, endpoint: Endpoint, seat: Seat | None) -> Iterator[None]:
        """Keep one seat from filling a slow queue."""
        mine = Counter([seat.name] if seat and endpoint.queue != "live" else [])
        if any(self._slow_requests[name] >= limits.SLOW_REQUESTS_PER_SEAT for name in mine):
            raise refusals.too_many("reports at once")
        self._slow_requests += mine
        try:
            yield
        finally:
            self._slow_requests -= mine

    def _handle(
        self, endpoint: Endpoint, received: Received, log: OpenLog
    ) -> Response | Subscription:
        # The seat may have been revoked while the request was arriving, or waiting its turn.
        seat = log.seats.opened_by(received.token)
        _check_access(endpoint, seat)
        with log.log.writing_as(seat.name if seat else "a guest"):
            return endpoint.handler(Visit(received, seat, self._site, log))


def _identify(endpoint: Endpoint, request: Request, log: OpenLog) -> tuple[str, Seat | None]:
    if endpoint.is_api:
        token = receiving.bearer_token(request)
    else:
        token = request.cookies.get(cookie_name(log), "")
    return token, log.seats.opened_by(token)


def _check_access(endpoint: Endpoint, seat: Seat | None) -> None:
    if endpoint.access != "anyone" and seat is None:
        raise refusals.no_seat()
    if endpoint.access == "referee" and seat and seat.role != "referee":
        raise Forbidden("That is for the referee.")
    if endpoint.access == "writer" and seat and seat.role == "watcher":
        raise Forbidden("This seat only watches.", "Ask the referee for a fighter.")


class _EventStream(StreamingResponse):
    def __init__(self, broadcaster: Broadcaster, screen: Screen, heartbeat: bytes) -> None:
        # The header tells nginx not to hold events back.
        headers = {"X-Accel-Buffering": "no"}
        super().__init__(screen.events(heartbeat), 200, headers, "text/event-stream")
        self._broadcaster, self._screen = broadcaster, screen
        broadcaster.add(screen)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._broadcaster.remove(self._screen)


def _refuse(request: Request, refusal: Refused) -> Response:
    if receiving.wants_json(request):
        return refusals.as_json(refusal)
    lines = [refusal.reason, refusal.hint]
    page = render("message", seat=None, title="That cannot be done", lines=lines, back="/")
    return HTMLResponse(page, refusals.status_of(refusal))


def _no_such_route(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == 405:
        return _refuse(request, Refused(f"{request.method} is not taken here.", code="bad-method"))
    return _refuse(request, Refused("There is nothing at this address.", code="not-found"))


def _internal_error(request: Request, error: Exception) -> Response:
    """The error itself may hold a secret, so it goes only to the server's terminal."""
    message = "Something went wrong in the program. The server's terminal says what."
    return _refuse(request, Refused(message, code="internal-error"))
