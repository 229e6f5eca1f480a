"""Running the application on a port."""

import errno
import gc
import os
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from msgspec import Struct

from combat_es import Refused, open_log
from combat_es.api.seats import Seats
from combat_web import limits
from combat_web.app import App
from combat_web.links import PORT, invitation_link, origin_of, seat_link
from combat_web.site import LOOPBACK, Site, lan_addresses

EVERY_INTERFACE = "0.0.0.0"
GRACE_SECONDS = 3
COLLECT_AFTER = 2_000


class Opened(Struct, frozen=True):
    """A server that is taking connections, and the links to it."""

    site: Site
    referee_link: str
    players_link: str


def serve(
    location: str, port: int | None, *, lan: bool, url: str | None, tell: Callable[[Opened], None]
) -> None:
    """Serve a log until interrupted, creating it if need be. `tell` is called once it listens."""
    public, addresses = origin_of(url) if url else "", lan_addresses() if lan else ()
    if lan and not addresses:
        raise Refused("This machine is on no network.", "Join the Wi-Fi, or leave out --lan.")
    with _listening(EVERY_INTERFACE if lan else LOOPBACK[0], port) as listener:
        site = Site(listener.getsockname()[1], addresses, public)
        with open_log(location, create=True) as log:
            token = Seats(log).host(site.url)
        referee_link = seat_link(public or site.local_url, token)
        opened = Opened(site, referee_link, invitation_link(site.url, token))
        # A short command hardly collects garbage, but here each dropped fight is a cycle to free.
        gc.freeze()
        gc.set_threshold(COLLECT_AFTER)
        with suppress(KeyboardInterrupt):
            _Server(App(location, site), lambda: tell(opened)).run([listener])


def _listening(host: str, port: int | None) -> socket.socket:
    wanted = PORT if port is None else port
    # Naming the protocol has asyncio send small events at once.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, wanted))
        listener.listen(limits.CONNECTIONS)
    except OSError as error:
        listener.close()
        is_taken = error.errno == errno.EADDRINUSE
        why = (
            "another program has it, perhaps another `combat serve`" if is_taken else error.strerror
        )
        raise Refused(
            f"Port {wanted} cannot be used: {why}.", "Give another with --port, or 0 for any."
        ) from None
    return listener


class _Server(uvicorn.Server):
    def __init__(self, app: App, started: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app,
            http="h11",
            ws="none",
            lifespan="on",
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)
        self._app, self._started = app, started

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.wind_down()
        await super().shutdown(sockets)
