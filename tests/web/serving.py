"""A real `combat serve` on loopback, for tests and benchmarks."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import httpx

from combat_es import open_log
from combat_es.api.seats import Seats

COMBAT = (sys.executable, "-c", "from cli.__main__ import main; main()")
if installed := os.environ.get("COMBAT_TEST_INSTALLED"):
    COMBAT = (installed,)


class Server:
    def __init__(self, log, *arguments, command=("serve",), port=0):
        self.log = str(log)
        line = [*COMBAT, "--log", self.log, *command, "--json", f"--port={port}", *arguments]
        self.process = subprocess.Popen(line, stdout=subprocess.PIPE, text=True)
        self.url = json.loads(self.process.stdout.readline())["url"]
        links = json.loads(self.process.stdout.readline())
        self.referee_link, self.invitation = links["referee"], links["players"]
        self.referee = self.referee_link.partition("#")[2]
        self._clients = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self.process.terminate()
        self.process.communicate()

    def seat(self, name, *fighters, role=None):
        """Make a seat from outside the server, as the terminal does, and return its token."""
        with open_log(self.log) as log:
            return Seats(log).make(name, role or ("player" if fighters else "watcher"), fighters)[1]

    def client(self, token=None):
        """A client with the token both as a program gives it and as a browser does."""
        # It speaks only plain HTTP, so loading the certificates would be wasted time.
        client = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
        self._clients.append(client)
        if token:
            client.headers["Authorization"] = f"Bearer {token}"
            client.post("/enter", data={"token": token})
        return client


@contextmanager
def events(client, path="/api/stream"):
    """The data of each event on a stream."""
    with client.stream("GET", path) as response:
        assert response.status_code == 200
        lines = response.iter_lines()
        yield (json.loads(line[6:]) for line in lines if line.startswith("data: "))
