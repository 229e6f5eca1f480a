"""A request as a route's handler gets it, and how handlers are declared."""

import time
from collections.abc import Callable
from functools import cached_property
from typing import Literal, TypeVar
from urllib.parse import urlencode

from msgspec import Struct
from starlette.datastructures import ImmutableMultiDict
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from combat_es import Progress, Refused
from combat_es.model.seats import Seat
from combat_web import limits, refusals
from combat_web.rendering import render
from combat_web.site import Site
from combat_web.streams import Draw
from combat_web.workers import OpenLog
from projections import LogView
from projections.live_view import LiveView


class Received(Struct, frozen=True):
    """What a request said. `values` are those of its path, its query and its form."""

    token: str
    values: ImmutableMultiDict[str, str]
    body: bytes
    files: dict[str, tuple[str, bytes]]
    wants_json: bool
    is_secure: bool


class Visit:
    """One request, in the thread that has `log` open."""

    def __init__(self, received: Received, seat: Seat | None, site: Site, log: OpenLog) -> None:
        self.received, self.site, self.log = received, site, log
        self.seat_if_any = seat

    @property
    def seat(self) -> Seat:
        if self.seat_if_any is None:
            raise refusals.no_seat()
        return self.seat_if_any

    def __getitem__(self, name: str) -> str:
        """A value, or the empty string."""
        return self.received.values.get(name, "").strip()

    def all(self, name: str) -> list[str]:
        return [each for each in self.received.values.getlist(name) if each.strip()]

    def prefixed(self, prefix: str) -> dict[str, str]:
        """The values that were filled in among those whose names begin so, less the prefix."""
        given = self.received.values.multi_items()
        return {k.removeprefix(prefix): v for k, v in given if k.startswith(prefix) and v.strip()}

    def number(self, name: str, default: int, most: int) -> int:
        typed = self[name] or str(default)
        if not (typed.isascii() and typed.isdigit() and len(typed) < 10 and 0 < int(typed) <= most):
            raise Refused(f"{name.capitalize()} takes a whole number from 1 to {most:,}.")
        return int(typed)

    @cached_property
    def view(self) -> LiveView:
        """The fight that `?fight=` names, as this seat may see it."""
        return self.log.view(self.log.fight(self["fight"] or None), self.seat)

    @property
    def log_view(self) -> LogView:
        return LogView(self.log.log, self.seat.actor)

    @property
    def if_digest(self) -> str:
        """The guard for a write from a form. Raises `MovedOn` if the form was stale."""
        return self.view.digest_at(self["moment"])

    def time_limit(self, seconds: int) -> Progress:
        """A long report's `progress`, which ends it when time is up or the server is stopping."""
        deadline = time.monotonic() + seconds

        def check(done: int, total: int) -> None:
            if self.log.is_stopping or time.monotonic() > deadline:
                raise Refused(f"That takes over {seconds} seconds.", "Ask for less.")

        return check

    def page(self, template: str, **context: object) -> Response:
        return HTMLResponse(render(template, seat=self.seat_if_any, **context))

    def fight_page(self, template: str, **context: object) -> Response:
        view = self.view
        return self.page(template, fight=str(view.fight.id), moment=view.moment, **context)

    def done(self, *notices: str, go_to: str = "") -> Response:
        """The answer to a form that has had its effect."""
        if self.received.wants_json:
            return JSONResponse({"notices": notices, "location": go_to})
        if notices:
            return self.page("message", title="Done", lines=notices, back=go_to or self._home())
        return RedirectResponse(go_to or self._home(), 303)

    def _home(self) -> str:
        current = self.log_view.fights().current
        is_another = self["fight"] and self["fight"] != str(current)
        return f"/?{urlencode({'fight': self['fight']})}" if is_another else "/"


class Subscription(Struct, frozen=True):
    """What a handler returns to open a stream of events."""

    draw: Draw
    heartbeat: bytes


Handler = Callable[[Visit], Response | Subscription]
H = TypeVar("H", bound=Handler)
Access = Literal["anyone", "seat", "writer", "referee"]
"""Who may use a route. A writer is any seat but a watcher's."""
Queue = Literal["live", "odds", "reports", "replays"]
"""Which thread runs a handler. Only quick work goes in `live`, which also serves the streams."""


class Endpoint(Struct, frozen=True):
    method: str
    path: str
    handler: Handler
    access: Access = "seat"
    queue: Queue = "live"
    most_bytes: int = limits.BODY_BYTES

    @property
    def is_api(self) -> bool:
        """Whether it is for programs, which give a bearer token and no cookie."""
        return self.path.startswith("/api/")


class Routes(list[Endpoint]):
    """The endpoints of one module."""

    def __call__(
        self,
        route: str,
        access: Access = "seat",
        queue: Queue = "live",
        most_bytes: int = limits.BODY_BYTES,
    ) -> Callable[[H], H]:
        """Declare the function below as the handler of a route, such as `GET /seats`."""

        def declare(handler: H) -> H:
            method, path = route.split()
            self.append(Endpoint(method, path, handler, access, queue, most_bytes))
            return handler

        return declare
