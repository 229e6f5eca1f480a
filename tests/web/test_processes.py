"""Servers that are killed, and servers that share a log."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from combat_es import open_log
from tests.web.conftest import begin, stored
from tests.web.serving import Server, events


def test_a_killed_server_loses_no_step_and_no_seat(tmp_path):
    with Server(tmp_path / "log.db") as first:
        begin(first)
        token = first.seat("Jo", "Ann")
        browser = first.client(token)
        assert browser.post("/api/lines", json={"line": "note Kept"}).status_code == 200
        first.process.kill()
        first.process.wait()
        with Server(first.log, port=urlsplit(first.url).port) as second:
            assert "Kept" in browser.get("/").text
            assert second.client(first.referee).get("/seats").status_code == 200


def test_two_servers_and_the_terminal_write_to_one_log(location, combat):
    with Server(location) as one, Server(location) as other:
        fight = begin(one)
        token = one.seat("Jo", "Ann")

        def write(server, name):
            client = server.client(token)
            for number in range(10):
                client.post("/api/lines", json={"line": f"note {name}{number}"}).raise_for_status()

        with events(other.client(token)) as fights, ThreadPoolExecutor() as pool:
            last = next(fights)["step"] + 30
            writers = [pool.submit(write, one, "a"), pool.submit(write, other, "b")]
            for number in range(10):
                combat(["--log", location, "--fight", fight, "record", f"note c{number}"])
            assert [each.result() for each in writers] == [None, None]
            assert any(each["step"] == last for each in fights)
        notes = sorted(step.line.text for step in stored(one).steps[-30:])
        assert notes == [f"{name}{number}" for name in "abc" for number in range(10)]
    with open_log(location) as log:
        assert log.fight().verify().ok


def test_a_port_that_is_taken_is_named(server, combat):
    port = urlsplit(server.url).port
    assert f"Port {port} cannot be used" in combat(f"serve --port {port}", status=1)


def test_the_demo_serves_a_ready_fight(tmp_path):
    with Server(tmp_path / "unused.db", command=("demo", "--serve")) as demo:
        assert demo.client(demo.referee).get("/api/fight").json()["turn"] == "Gertrude"
    assert not list(tmp_path.iterdir())


def test_no_other_command_loads_the_servers_libraries():
    program = "import sys, docs.generate as g; g.commands(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "cli.commands.serve" in loaded
    assert not {"starlette", "uvicorn", "segno", "ifaddr"} & set(loaded)
