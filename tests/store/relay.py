"""A stand-in for a bad network, between the program and the test server."""

import select
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """Passes everything on, until it has seen each of `cut_at` in turn go towards the server.

    Then it drops the connection: with `delivers`, once the server has acted on them. With
    `stays_down` it takes no connection after that.
    """

    def __init__(self, url):
        parts = urlsplit(url)
        self._server = parts.hostname, parts.port or 5432
        self._listener = socket.create_server(("127.0.0.1", 0))
        user = parts.netloc.rpartition("@")[0]
        address = f"{user}@127.0.0.1:{self._listener.getsockname()[1]}"
        self.url = parts._replace(netloc=address, query="sslmode=disable").geturl()
        self.cut_at, self.delivers, self.stays_down = [], False, False
        self.on_cut = lambda: None
        self.cuts = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                threading.Thread(target=self._pass_on, args=[client], daemon=True).start()

    def _pass_on(self, client):
        with client, socket.create_connection(self._server) as server, suppress(OSError):
            while True:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65_536)):
                    return
                if source is client and self.cut_at and self.cut_at[0] in data:
                    self.cut_at = self.cut_at[1:]
                    if not self.cut_at:
                        self._cut(server, data)
                        return
                (server if source is client else client).sendall(data)

    def _cut(self, server, data):
        self.cuts += 1
        if self.delivers:
            server.sendall(data)
            server.recv(65_536)
        server.close()
        self.on_cut()
        if self.stays_down:
            self.close()
