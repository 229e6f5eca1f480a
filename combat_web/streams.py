"""Server-sent events: one task follows the log, and tells every open screen what has changed."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import suppress
from functools import cache, partial

import msgspec
from msgspec.structs import replace

from combat_es import Fight, Refused
from combat_es.errors import NoFight
from combat_es.model.seats import Seat
from combat_web import limits, refusals
from combat_web.workers import OpenLog, Worker

POLL_SECONDS = 0.04
"""How often the log is asked for what another process has written."""

HEARTBEAT_SECONDS = 15
BACKLOG = 16
"""A screen that falls further behind skips events. Each is whole, so it loses nothing."""

Draw = Callable[[OpenLog, Seat, Fight | None], str]
"""Gives what a seat sees of a fight. It may use the seat's role and fighters, but not its name."""


class Screen:
    """One open stream."""

    def __init__(self, token: str, seat: str, fight: str | None, draw: Draw) -> None:
        self.token, self.seat, self.fight, self.draw = token, seat, fight, draw
        self.drawn_at: Hashable = None
        self._last: bytes | None = None
        self._events: deque[bytes] = deque(maxlen=BACKLOG)
        self._has_news = asyncio.Event()
        self._is_closed = False

    def send(self, event: bytes) -> None:
        if event != self._last:
            self._last = event
            self._events.append(event)
            self._has_news.set()

    def close(self) -> None:
        self._is_closed = True
        self._events.clear()
        self._has_news.set()

    async def events(self, heartbeat: bytes) -> AsyncIterator[bytes]:
        while not self._is_closed:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._has_news.wait()
            except TimeoutError:
                yield heartbeat
            self._has_news.clear()
            while self._events:
                yield self._events.popleft()


class Broadcaster:
    """Keeps every screen up to date, drawing each distinct picture once."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._screens: set[Screen] = set()
        self._has_work = asyncio.Event()

    def wake(self) -> None:
        """Look at the log now: this process has written to it."""
        self._has_work.set()

    def add(self, screen: Screen) -> None:
        same_seat = sum(each.seat == screen.seat for each in self._screens)
        if same_seat >= limits.STREAMS_PER_SEAT or len(self._screens) >= limits.STREAMS:
            raise refusals.too_many("open screens")
        self._screens.add(screen)
        self.wake()

    def remove(self, screen: Screen) -> None:
        self._screens.discard(screen)

    def close_all(self) -> None:
        for screen in self._screens:
            screen.close()

    async def follow(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS if self._screens else None):
                    await self._has_work.wait()
            self._has_work.clear()
            if self._screens:
                await self._broadcast()

    async def _broadcast(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            await self._worker.run(partial(_draw_all, list(self._screens), loop))
        except Exception as error:
            # The seats cannot be read. Each browser tries again, and is told why.
            self.close_all()
            if not isinstance(error, Refused):
                logging.getLogger(__name__).exception("The log could not be followed.")


def _draw_all(screens: list[Screen], loop: asyncio.AbstractEventLoop, log: OpenLog) -> None:
    """Runs in the worker. Between changes it costs one query a fight, however many screens."""
    seats_version = log.seats.version

    @cache
    def fight_named(name: str | None) -> Fight | Refused | None:
        try:
            return log.fight(name)
        except NoFight:
            return None
        except Refused as refusal:
            return refusal

    events: dict[Hashable, bytes] = {}
    deliveries: list[Callable[[], None]] = []
    for screen in screens:
        fight = fight_named(screen.fight)
        state = (fight.listing, fight.digest) if isinstance(fight, Fight) else str(fight)
        if screen.drawn_at == (seats_version, state):
            continue
        screen.drawn_at = seats_version, state
        if (seat := log.seats.as_last_read(screen.token)) is None:
            deliveries.append(screen.close)
            continue
        picture = screen.draw, screen.fight, replace(seat, name="")
        if picture not in events:
            events[picture] = _event(screen.draw, log, seat, fight)
        deliveries.append(partial(screen.send, events[picture]))
    for deliver in deliveries:
        loop.call_soon_threadsafe(deliver)


def _event(draw: Draw, log: OpenLog, seat: Seat, fight: Fight | Refused | None) -> bytes:
    try:
        if isinstance(fight, Refused):
            raise fight
        return f"data: {draw(log, seat, fight)}\n\n".encode()
    except Refused as refusal:
        shown = refusal if seat.role == "referee" else refusals.without_location(refusal)
    except Exception:
        # One fight that cannot be drawn must not stop the other tables.
        logging.getLogger(__name__).exception("A screen could not be drawn.")
        shown = Refused("This screen cannot be drawn.", code="internal-error")
    return b"event: refused\ndata: %b\n\n" % msgspec.json.encode(refusals.error_data(shown))
