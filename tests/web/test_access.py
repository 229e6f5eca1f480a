"""Every route against every kind of seat, and the checks on where a request comes from."""

import re

import ifaddr
import pytest

from combat_es import Actor, Refused, open_log
from combat_web.limits import Rate, RateLimiter
from combat_web.links import origin_of
from combat_web.routes import ENDPOINTS
from combat_web.site import Site, lan_addresses
from projections.live_view import LiveView
from tests.web.conftest import STARTED, begin, stored

EVERYONE, SEATED = "stranger watcher other ann referee", "watcher other ann referee"
PLAYERS, ANN, REFEREE = "other ann referee", "ann referee", "referee"
FIGHTERS = {"watcher": (), "other": ("Bo",), "ann": ("Ann",)}
WAITS = "Ann attack Orc hit=31"
ANNS = {"who": "#1"}

# Who may use each route, what is sent, and the line that the fight has come to.
CASES = {
    "GET /": (SEATED, {}),
    "GET /action": (ANN, ANNS | {"action": "attack"}),
    "POST /amendments": (REFEREE, {"change": "1:ws=41"}),
    "POST /answers": (ANN, {"reply": "5"}, WAITS),
    "POST /api/answers": (ANN, {"reply": "5"}, WAITS),
    "GET /api/fight": (SEATED, {}),
    "POST /api/lines": (ANN, {"line": "Ann pass"}),
    "GET /api/stream": (SEATED, {}),
    "GET /api/why": (SEATED, {}),
    "POST /back": (ANN, {}, WAITS),
    "GET /enter": (EVERYONE, {}),
    "POST /enter": ("", {"token": "0" * 48}),
    "GET /export": (REFEREE, {"format": "jsonl"}),
    "GET /exports": (SEATED, {}),
    "GET /dice": (SEATED, ANNS),
    "GET /fighter": (SEATED, ANNS),
    "GET /fighter/edit": (REFEREE, ANNS),
    "POST /fighter/edit": (REFEREE, ANNS | {"value:ws": "50"}),
    "POST /fighter/remove": (REFEREE, ANNS),
    "POST /fighters": (REFEREE, {"name": "Imp", "value:like": "sneak", "value:initiative": "3"}),
    "GET /fighters/new": (REFEREE, {}),
    "GET /fights": (REFEREE, {}),
    "POST /fights": (REFEREE, {"name": "Another", "value:rules": "freeform"}),
    "GET /fights/new": (REFEREE, {"rules": "wfrp2"}),
    "GET /history": (SEATED, {}),
    "GET /join/{invitation}": ("", {}),
    "POST /join/{invitation}": ("", {"name": "Eve"}),
    "POST /auto": (REFEREE, {"name": "Ann"}),
    "POST /lines": (REFEREE, {"line": "set Ann wounds=3"}),
    "POST /moves": (ANN, ANNS | {"action": "pass"}),
    "POST /notes": (PLAYERS, {"text": "Onward"}),
    "POST /rolls": (ANN, ANNS | {"dice": "2d6+1", "reason": "a leap"}),
    "GET /odds": (SEATED, ANNS | {"action": "attack", "target": "#3"}),
    "GET /play-out": (REFEREE, {"change": "1:ws=41", "runs": "5"}),
    "POST /queries": (PLAYERS, {"step": "4", "text": "Really?"}),
    "POST /redo": (REFEREE, {}, "undo"),
    "POST /rewind": (REFEREE, {"step": "2"}),
    "POST /rosters": (REFEREE, {"pasted": "name,like,initiative\nImp,sneak,3"}),
    "POST /rulings": (REFEREE, {"text": "No biting"}),
    "GET /seats": (REFEREE, {}),
    "POST /seats": (REFEREE, {"name": "New"}),
    "POST /seats/admit": (REFEREE, {}),
    "POST /seats/decline": (REFEREE, {}),
    "POST /seats/reassign": (REFEREE, {"name": "Spare", "fighter": "Orc"}),
    "POST /seats/revoke": (REFEREE, {"name": "Spare"}),
    "GET /simulation": (REFEREE, {"runs": "5", "with": "Ann.ws=60"}),
    "GET /step": (SEATED, {"step": "4"}),
    "GET /stream": (SEATED, {}),
    "GET /suggestions": (REFEREE, {"text": "Ann at"}),
    "POST /undo": (REFEREE, {}),
    "GET /watch": (SEATED, {}),
    "GET /watch/stream": (SEATED, {}),
    "GET /whatif": (SEATED, {"step": "4", "typed": "Ann.init=1"}),
}
NOT_OFFERED = {"GET /action": 422, "POST /answers": 409}
"""To a seat that was never offered the action or the question, there is no such thing."""


@pytest.fixture(scope="module")
def clients(server):
    tokens = {name: server.seat(name, *own) for name, own in FIGHTERS.items()}
    tokens |= {"stranger": None, "referee": server.referee}
    return {name: server.client(token) for name, token in tokens.items()}


def hidden(page, name):
    return "".join(re.findall(rf'name="{name}" value="([^"]*)"', page.text)[:1])


def test_every_route_has_a_case():
    assert {f"{each.method} {each.path}" for each in ENDPOINTS} == set(CASES)


@pytest.mark.parametrize("route", CASES)
def test_a_route_is_open_to_just_its_seats(server, clients, route):
    allowed, values, last = (*CASES[route], "")[:3]
    method, path = route.replace("{invitation}", "0" * 20).split()
    referee = clients["referee"]
    begin(server, STARTED)
    if last:
        referee.post("/lines", data={"line": last, "moment": hidden(referee.get("/"), "moment")})
    server.seat("Spare")
    if path.startswith("/seats/"):
        server.client().post(server.invitation, data={"name": "Asker"})
    page = referee.get("/")
    values = values | ({} if "/api/" in path else {n: hidden(page, n) for n in ("ask", "request")})

    def status(name):
        client = clients[name]
        if "/api/" in path:
            sent = {"json": values} if method == "POST" else {}
        else:
            with open_log(server.log) as log:
                moment = LiveView(log.fight(), Actor(FIGHTERS.get(name))).moment
            sent = {"data" if method == "POST" else "params": values | {"moment": moment}}
        with client.stream(method, path, **sent) as response:
            return response.status_code

    before, seats = stored(server).digest, referee.get("/seats").text
    for name in set(EVERYONE.split()) - set(allowed.split()):
        is_unknown = name == "stranger" or not allowed
        assert status(name) == (401 if is_unknown else NOT_OFFERED.get(route, 403)), name
    assert (stored(server).digest, referee.get("/seats").text) == (before, seats)
    # One write changes the fight, so only the least of the allowed seats makes it.
    for name in allowed.split()[: 1 if method == "POST" else None]:
        assert status(name) in (200, 303), name


def test_a_cookie_is_no_good_to_the_api_nor_a_bearer_token_to_a_page(server):
    browser, program = server.client(server.referee), server.client(server.referee)
    del browser.headers["Authorization"]
    program.cookies.clear()
    assert (browser.get("/api/fight").status_code, program.get("/seats").status_code) == (401, 401)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "table.example.org"}, 400),
        ({"Host": "127.0.0.1.example.org"}, 400),
        ({"Origin": "http://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_another_sites_request_is_turned_away(server, clients, headers, status):
    begin(server)
    before = stored(server).digest
    response = clients["referee"].post("/api/lines", json={"line": "note Hi"}, headers=headers)
    assert (response.status_code, stored(server).digest) == (status, before)


@pytest.mark.parametrize("path", ["/", "/api/fight", "/table.js", "/nothing"])
def test_every_response_has_a_strict_policy(clients, path):
    policy = clients["stranger"].get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_someone_who_has_asked_sees_nothing_until_he_is_let_in(server, clients):
    begin(server)
    guest, referee = server.client(), clients["referee"]
    cookie = guest.post(server.invitation, data={"name": "Lee", "fighter": ["Bo", "Orc"]})
    assert "httponly" in cookie.headers["Set-Cookie"].lower()
    assert "Waiting for the referee" in guest.get("/").text
    assert guest.get("/history").status_code == 401
    request = re.findall(r'name="request" value="(\w+)"', referee.get("/").text)[-1]
    referee.post("/seats/admit", data={"request": request, "fighter": "Bo"})
    assert "Bo: your sheet" in guest.get("/").text
    assert "Orc: your sheet" not in guest.get("/").text


def test_nobody_can_ask_for_the_referees_name(server):
    assert server.client().post(server.invitation, data={"name": "referee"}).status_code == 422


def test_a_bucket_empties_and_refills():
    now = [0.0]
    limiter, rate = RateLimiter(lambda: now[0]), Rate(burst=2, per_second=1)
    assert [limiter.allows("a", rate) for _ in range(3)] == [True, True, False]
    assert limiter.allows("b", rate)
    now[0] = 1.0
    assert [limiter.allows("a", rate) for _ in range(2)] == [True, False]


def test_the_wifi_address_comes_before_a_containers():
    made_up = {
        "lo": ["127.0.0.1"],
        "docker0": ["172.17.0.1"],
        "eth0": ["169.254.7.7", ("fe80::1", 0, 2)],
        "wlan0": ["192.168.1.20"],
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])
        for name, ips in made_up.items()
    ]
    site = Site(8123, lan_addresses(adapters))
    assert site.lan == ("192.168.1.20", "172.17.0.1")
    assert site.url == "http://192.168.1.20:8123"
    assert site.has_host("192.168.1.20:8123")
    assert not site.has_host("192.168.1.21:8123")


def test_a_proxys_address_is_one_of_ours():
    site = Site(8123, public=origin_of("https://Table.example.org:443/"))
    assert site.has_host("table.example.org")
    assert site.has_origin("https://table.example.org", "127.0.0.1:8123")


@pytest.mark.parametrize("url", ["table.example.org", "https://a.example/b", "http://a.example:x"])
def test_a_public_address_must_be_a_bare_origin(url):
    with pytest.raises(Refused, match="--url"):
        origin_of(url)
