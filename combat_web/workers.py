"""Threads that each keep the log open, so that the event loop never waits for it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from msgspec import Struct

from combat_es import Actor, Fight, open_log
from combat_es.api.seats import Seats
from combat_es.model.seats import Seat
from projections.live_view import LiveView

T = TypeVar("T")

IDLE_SECONDS = 120
"""A fight that nobody has looked at for so long is dropped from memory."""


class _Loaded(Struct):
    fight: Fight
    views: dict[tuple[str, ...] | None, LiveView]
    used: float = 0


class OpenLog:
    """A log, with the fights in use and a view of each for each viewer. It is only a cache.

    It keeps at most `room` fights, and beyond that only those in use this very second.
    """

    def __init__(self, location: str, room: int) -> None:
        self.log, self._room = open_log(location), room
        self.seats = Seats(self.log)
        self.is_stopping = False
        self._loaded: dict[str, _Loaded] = {}

    def fight(self, name: str | None) -> Fight:
        """A fight, found as by `Log.fight`, and up to date."""
        self.log.catalogue.catch_up()
        # Every screen's fight is found many times a second, and a search by name reads the list.
        id = name if name is not None and name in self._loaded else str(self.log.listing(name).id)
        loaded = self._loaded.pop(id, None) or _Loaded(self.log.fight(id), {})
        loaded.fight.refresh()
        self._loaded[id], loaded.used = loaded, time.monotonic()
        for oldest in list(self._loaded.values())[:-1]:
            patience = 1 if len(self._loaded) > self._room else IDLE_SECONDS
            if loaded.used - oldest.used < patience:
                break
            del self._loaded[str(oldest.fight.id)]
        return loaded.fight

    def view(self, fight: Fight, seat: Seat) -> LiveView:
        """Seats with the same fighters share a view, so each write must name its own author."""
        fighters = self.seats.in_fight(seat, fight).actor.fighters
        views = loaded.views if (loaded := self._loaded.get(str(fight.id))) else {}
        if fighters not in views:
            views[fighters] = LiveView(fight, Actor(fighters))
        return views[fighters]


class Worker:
    """One thread and its `OpenLog`. Jobs run one at a time, in the order they came."""

    def __init__(self, location: str, room: int) -> None:
        self._location, self._room = location, room
        self._thread = ThreadPoolExecutor(1)
        self._open: OpenLog | None = None

    async def run(self, job: Callable[[OpenLog], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(self._run, job))

    def _run(self, job: Callable[[OpenLog], T]) -> T:
        self._open = self._open or OpenLog(self._location, self._room)
        return job(self._open)

    def interrupt(self) -> None:
        """Have any long report give up."""
        if self._open:
            self._open.is_stopping = True

    def close(self) -> None:
        self._thread.submit(lambda: self._open.log.close() if self._open else None)
        self._thread.shutdown()
