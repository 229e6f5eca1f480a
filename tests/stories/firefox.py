"""Driving the Firefox that is on PATH, for pages that are local files.

Playwright drives only a Firefox of its own, and Debian has no geckodriver. So this speaks WebDriver
BiDi, and offers the few methods of Playwright's `Page` that the tests use in both browsers.
"""

import json
import re
import shutil
import subprocess
from base64 import b64decode
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace

PREFERENCES = {"network.dns.disabled": True, "network.connectivity-service.enabled": False}
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c"}
KEYS |= {"ArrowLeft": "\ue012", "ArrowRight": "\ue014"}
PATIENCE = 120


def find():
    return next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)


@contextmanager
def launch(profile):
    from websockets.sync.client import connect

    settings = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(settings))
    command = [find(), "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            lines = (re.search(r"ws://\S+", line) for line in process.stderr)
            address = next(filter(None, lines))[0]
            with connect(f"{address}/session", max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers = socket, count()
        self._send("session.new", capabilities={})
        self._id = self._send("browsingContext.create", type="tab")["context"]
        self.mouse = SimpleNamespace(click=self._click)
        self.keyboard = SimpleNamespace(press=self._press)

    def set_viewport_size(self, size):
        self._send("browsingContext.setViewport", context=self._id, viewport=size)

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._id, url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._id, wait="complete")

    def pdf(self):
        return b64decode(self._send("browsingContext.print", context=self._id)["data"])

    def evaluate(self, expression):
        reply = self._send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self._id},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def _click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        buttons = ({"type": type, "button": 0} for type in ("pointerDown", "pointerUp"))
        self._act("pointer", move, *buttons)

    def _press(self, key):
        self._act("key", *({"type": t, "value": KEYS.get(key, key)} for t in ("keyDown", "keyUp")))

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._id, actions=[source])

    def _send(self, method, **params):
        number, reply = next(self._numbers), {}
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while reply.get("id") != number:
            reply = json.loads(self._socket.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]
