"""Two logs that differ only in their secrets send a player's browser the very same bytes."""

import html
import re

from tests.web.conftest import CAST, begin, stored
from tests.web.serving import Server, events

LINES = """
fight Crypt rules=wfrp2 book=full seed={word}
add Ann like=sellsword fortune=0 side=party
add Orc like=brute side=foes ws={ws} ag={ag} weapon={word} secret=yes
add {name} like=sneak side=foes w={ag} unseen=yes
note "The key is under the {word}." secret=yes
start Ann.init=10 Orc.init={init} {name}.init=1
set Orc s={ws} secret=yes
Ann attack Orc hit=99
next
Orc attack Ann hit=5
answer parry
answer 3
undo
redo
hurt {name} {init}
remove {name}
"""
WORLDS = (
    {"word": "falchion", "name": "Lurker", "ws": 61, "ag": 31, "init": 4},
    {"word": "gravestone", "name": "Skulker", "ws": 47, "ag": 33, "init": 5},
)
TRIED = (
    "/api/fight",
    "/api/why",
    "/api/why?step=3",
    "/watch",
    "/fighter?who=%233",
    "/action?who=%232&action=attack",
    "/step?step=3",
    "/step?step=4",
    "/whatif?change=2:ws=50",
    "/whatif?change=fury=off",
    "/suggestions?text=",
    *(f"/export?format={name}&detail=full" for name in ("md", "html", "script", "jsonl")),
)
_LINKS = re.compile(r'(?:href|data-load)="(/[a-z]+\?[^"]*)"')
_CHANCE = re.compile(r"\b[0-9a-f]{12,}\b|[0-9a-f-]{36}|\d{4}-\d\d-\d\d[T \d:+]*")
"""Ids, digests and times, which differ between any two logs."""


def crawl(client):
    """Every page that can be reached from the table, and some that a curious player might try."""
    found, waiting = {}, ["/", *TRIED]
    for path in waiting:
        if path not in found:
            response = client.get(path)
            found[path] = f"{path} {response.status_code} {response.text}"
            assert response.status_code < 500, path
            waiting += map(html.unescape, _LINKS.findall(response.text))
    for line in ("Ann attack Lurker", "Ann attack Skulker", "expect Orc ws=61", "Orc pass"):
        found[line] = client.post("/api/lines", json={"line": line}).text
    # What was typed may be repeated back.
    return [re.sub(r'\\"(Lurker|Skulker)\\"', "", text) for text in found.values()]


def received(path, world):
    got = []
    with Server(path) as server:
        referee, player = server.client(server.referee), server.client(server.seat("Jo", "Ann"))
        opening, *lines = LINES.format(**world).strip().splitlines()
        referee.post("/api/lines", json={"line": opening}).raise_for_status()
        with events(player, "/stream") as screens:
            got.append(shown := next(screens))
            for line in lines:
                form = {"line": line.removeprefix("answer "), "moment": stored(server).digest[:20]}
                assert referee.post("/lines", data=form).status_code == 303, line
                # An event comes just when the page has changed.
                while shown not in player.get("/").text:
                    got.append(shown := next(screens))
                if line.startswith(("start", "Ann", "Orc", "undo", "remove")):
                    got += crawl(player)
    return [_CHANCE.sub("", text) for text in got]


def test_nothing_that_a_player_receives_depends_on_a_secret(tmp_path):
    one, other = (received(tmp_path / f"{n}.db", world) for n, world in enumerate(WORLDS))
    assert len(one) == len(other) > 100
    for first, second in zip(one, other, strict=True):
        assert first == second
    assert any("Your choice" in text for text in one)
    assert not re.search("falchion|Lurker", "".join(one))


def test_a_players_fight_line_is_forbidden_in_a_log_with_secrets_too(server):
    begin(server, f"{CAST}note Hush secret=yes")
    player = server.client(server.seat("Lee", "Ann"))
    assert player.post("/api/lines", json={"line": "fight Mine rules=wfrp2"}).status_code == 403
