"""The live table: how soon every screen has a step, and what a long evening costs in memory."""

import http.client
import json
import selectors
import shutil
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.logs import fight_of
from benchmarks.measure import Result, combat, ratio, seconds
from combat_es import open_log
from combat_es.api.seats import Seats
from tests.web.serving import Server

SCREENS, TIMED_STEPS = 50, 100
TABLES, SEATS, STEPS, STEPS_A_FIGHT = 20, 6, 10_000, 100
NAMES = [f"Hero {letter}" for letter in "ABCDEF"]


def run(folder: Path) -> Iterator[Result]:
    yield _fifty_screens(folder)
    yield _long_against_short(folder)
    yield _memory(folder)


class _Table:
    """Pages that follow one fight, and a referee who plays it: each fighter attacks, in turn."""

    def __init__(self, server: Server, tokens: list[str], fight: str, stack: ExitStack) -> None:
        self._server, self._fight, self._turn = server, fight, ""
        self._port = urlsplit(server.url).port
        self._screens = stack.enter_context(selectors.DefaultSelector())
        [cookie] = server.client(server.referee).cookies
        for token in tokens:
            screen = stack.enter_context(socket.create_connection(("127.0.0.1", self._port)))
            head = f"Host: 127.0.0.1\r\nCookie: {cookie}={token}\r\n\r\n"
            screen.sendall(f"GET /stream?fight={fight} HTTP/1.1\r\n{head}".encode())
            self._screens.register(screen, selectors.EVENT_READ)
        self._wait_for(b"step-")

    def seat_heroes(self) -> None:
        for name in NAMES:
            side = NAMES.index(name) % 2
            fields = f"like=sellsword side=s{side} w=100000 fortune=0 initiative=1"
            self._turn = self.record(f'add "{name}" {fields}')["turn"]
        if not self._turn:
            self._turn = self.record("start")["turn"]

    def step(self) -> None:
        """One step, until the last screen has it. Attacks alternate with the ends of turns."""
        line = "next"
        if self._turn:
            target = NAMES[NAMES.index(self._turn) - 1]
            line = f'"{self._turn}" attack "{target}" hit=11 defence=none damage=7'
        due = self.record(line)["turn"]
        self._turn = due if line == "next" else ""

    def record(self, line: str) -> dict:
        connection = http.client.HTTPConnection("127.0.0.1", self._port)
        headers = {"Authorization": f"Bearer {self._server.referee}"}
        path = f"/api/lines?fight={self._fight}"
        connection.request("POST", path, json.dumps({"line": line}), headers)
        fight = json.load(connection.getresponse())
        connection.close()
        assert "error" not in fight, (line, fight)
        assert not fight["waiting"], line
        self._wait_for(b"step-%d\\" % fight["step"])
        return fight

    def _wait_for(self, mark: bytes) -> None:
        unread = dict.fromkeys(self._screens.get_map(), b"")
        while unread:
            ready = self._screens.select(30)
            assert ready, "a screen was never sent the step"
            for key, _ in ready:
                data = key.fileobj.recv(1 << 20)
                assert data, "a stream was closed"
                if key.fd in unread:
                    unread[key.fd] += data
                    if mark in unread[key.fd] and unread[key.fd].endswith(b"\n\n\r\n"):
                        del unread[key.fd]


def _tokens(server: Server, count: int, table: int = 0) -> list[str]:
    """The referee's, and then players', each with a seat of his own and one of the fighters."""
    with open_log(server.log) as log:
        seats, fighters = Seats(log), enumerate(islice(cycle(NAMES), count - 1))
        made = [seats.make(f"Player {table}.{n}", "player", [name])[1] for n, name in fighters]
    return [server.referee, *made]


def _late_in_a_fight(steps: int, screens: int, folder: Path, stack: ExitStack) -> _Table:
    path = shutil.copy(fight_of(steps, folder), folder / f"served-{steps}-{screens}.db")
    with open_log(path) as log:
        fight = log.fight()
        veterans = ",".join(f'"{name}"' for name in fight.peek().state.names.values())
    server = stack.enter_context(Server(path))
    table = _Table(server, _tokens(server, screens), str(fight.id), stack)
    table.seat_heroes()
    table.record(f"remove {veterans}")
    table._turn = ""
    return table


def _fifty_screens(folder: Path) -> Result:
    with ExitStack() as stack:
        table = _late_in_a_fight(200, SCREENS, folder, stack)
        show, steps, shows = combat(fight_of(200, folder), "show"), [], []
        for number in range(TIMED_STEPS):
            began = time.perf_counter()
            table.step()
            steps.append(time.perf_counter() - began)
            shows += seconds([show], rounds=1) if number % 10 == 0 else []
    slow, usual = statistics.quantiles(steps, n=20)[-1], statistics.median(shows)
    name = f"serve: a step to the last of {SCREENS} screens, 95th percentile, against `show`"
    return Result(name, slow / usual, 1, f"{slow * 1000:.1f} ms / {usual * 1000:.1f} ms")


def _long_against_short(folder: Path) -> Result:
    with ExitStack() as stack:
        long, short = (_late_in_a_fight(steps, SEATS, folder, stack) for steps in (2_000, 200))
        name = f"serve: two steps to {SEATS} screens, at 2,000 steps against 200"
        runs = (lambda: [long.step(), long.step()]), (lambda: [short.step(), short.step()])
        return ratio(name, *runs, 1.5, rounds=40)


def _memory(folder: Path) -> Result:
    """Each table plays one fight after another. A fight in play is held whole, and no other."""
    sizes = []
    with Server(folder / "evening.db") as server:
        referee = server.client(server.referee)
        tokens = [_tokens(server, SEATS, number) for number in range(TABLES)]
        for evening in range(STEPS // (TABLES * STEPS_A_FIGHT)):
            with ExitStack() as stack:
                tables = []
                for number, seats in enumerate(tokens):
                    line = f'fight "Table {number}, fight {evening}" rules=wfrp2'
                    fight = referee.post("/api/lines", json={"line": line}).json()["id"]
                    tables.append(_Table(server, seats, fight, stack))
                    tables[-1].seat_heroes()
                for table in islice(cycle(tables), TABLES * (STEPS_A_FIGHT - len(NAMES) - 2)):
                    table.step()
                sizes.append(_megabytes(server.process.pid))
    name = f"serve: memory with {TABLES} tables of {SEATS}, after {STEPS:,} steps against 2,000"
    return Result(name, sizes[-1] / sizes[0], 1.25, ", ".join(f"{each:.0f} MB" for each in sizes))


def _megabytes(process: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process)])) / 1024
