"""The JSON routes."""

import json
from contextlib import ExitStack

import pytest

from combat_web import limits
from tests.web.conftest import CAST, begin, stored
from tests.web.serving import events


@pytest.fixture(scope="module")
def seats(server):
    tokens = {"ann": server.seat("Jo", "Ann"), "bo": server.seat("Kit", "Bo")}
    return {name: server.client(t) for name, t in (tokens | {"referee": server.referee}).items()}


def line(client, text, **more):
    return client.post("/api/lines", json={"line": text, **more})


def reply(client, text, **more):
    return client.post("/api/answers", json={"reply": text, **more})


def test_the_fight_is_what_show_prints(server, seats, combat):
    begin(server)
    shown = json.loads(combat(["--log", server.log, "show", "--json"]))
    assert seats["referee"].get("/api/fight").json() == shown


def test_a_player_attacks_and_gives_his_dice_under_his_own_name(server, seats):
    begin(server)
    assert line(seats["ann"], "Ann attack Orc").json()["waiting"] == {"who": "Ann", "key": "hit"}
    assert reply(seats["bo"], "31").status_code == 403
    done = reply(seats["ann"], "31 6").json()
    assert done["fighters"]["Orc"]["wounds"] == 8 - (6 + 3 - 4)
    assert done["recorded"]["by"] == "Jo"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Bo pass", 403),
        ("Ann attack Orc mod=30", 403),
        ("Ann attack Orc unaware=yes", 403),
        ("set Ann wounds=12", 403),
        ("expect Orc wounds=8", 403),
        ("hurt Orc 3", 403),
        ("hurt Nobody 3", 403),
        ("auto Orc", 403),
        ("fight Mine rules=wfrp2", 403),
        ("Ann attack Nobody", 422),
        ("", 422),
    ],
)
def test_a_refused_line_stores_nothing(server, seats, text, status):
    begin(server)
    before = stored(server).digest
    response = line(seats["ann"], text)
    assert response.status_code == status
    assert response.json()["error"].keys() >= {"code", "message"}
    assert stored(server).digest == before


def test_a_watcher_is_forbidden_whatever_he_sends(server):
    begin(server)
    watcher = server.client(server.seat("Screen"))
    sent = line(watcher, ""), line(watcher, 'note "'), reply(watcher, "5")
    assert [each.status_code for each in sent] == [403] * 3


def test_a_seat_follows_a_fighter_who_is_renamed(server, seats):
    begin(server)
    line(seats["referee"], "set Ann name=Zoe")
    line(seats["referee"], "set Orc name=Ann")
    assert line(seats["ann"], "roll Ann d6 faces=2").status_code == 403
    assert line(seats["ann"], "Zoe pass").status_code == 200


def test_only_the_referee_adds_a_judgement_to_the_exchange_that_waits(server, seats):
    begin(server)
    line(seats["ann"], "Ann attack Orc")
    for judgement in ("unaware=yes", "mod=10", "31 location=head"):
        assert reply(seats["ann"], judgement).status_code == 403
    assert reply(seats["referee"], "unaware=yes mod=5").json()["waiting"]["key"] == "hit"
    # WS 40, and 30 against one who is unaware.
    asked = seats["ann"].get("/api/why").json()
    assert asked["waiting"]["needed"]["total"] == 40 + 30 + 5
    assert "unaware=yes" in asked["line"]
    assert reply(seats["ann"], "75").json()["waiting"]["key"] == "damage"
    assert reply(seats["referee"], "6 damage.mod=1").json()["fighters"]["Orc"]["wounds"] == 8 - 6


def test_a_path_is_not_redirected(seats):
    assert seats["ann"].get("/api/fight/").status_code == 404


def test_a_retry_with_the_same_digest_records_once(server, seats):
    begin(server)
    digest = seats["ann"].get("/api/fight").json()["digest"]
    tries = [line(seats["ann"], "note Hello", if_digest=digest).status_code for _ in range(2)]
    assert tries == [200, 409]


def test_players_give_their_initiative_in_any_order_and_only_once(server, seats):
    begin(server, CAST + "start Orc.init=1")
    for stolen in ("7", "init=7", "Ann.init=7"):
        assert reply(seats["bo"], stolen).status_code == 403
    assert reply(seats["bo"], "Bo.init=7").json()["waiting"]["who"] == "Ann"
    assert reply(seats["bo"], "Bo.init=10").status_code == 403
    fighters = reply(seats["ann"], "2").json()["fighters"]
    assert (fighters["Ann"]["initiative"], fighters["Bo"]["initiative"]) == (32, 37)


def test_a_fight_is_named_in_the_query(server, seats):
    earlier, _ = begin(server), begin(server)
    assert seats["ann"].get("/api/fight", params={"fight": earlier}).json()["id"] == earlier
    assert seats["ann"].get("/api/fight", params={"fight": "Nowhere"}).status_code == 404


def test_the_stream_follows_the_server_the_terminal_and_a_new_fight(server, seats, combat):
    begin(server)
    with events(seats["bo"]) as fights:
        assert next(fights)["turn"] == "Ann"
        line(seats["ann"], "next")
        assert next(fights)["turn"] == "Bo"
        combat(["--log", server.log, "undo"])
        assert next(fights)["turn"] == "Ann"
        assert begin(server) == next(fights)["id"]


def test_revoking_a_seat_ends_its_stream_and_its_token(server, combat):
    begin(server)
    client = server.client(server.seat("Sam", "Ann"))
    with events(client) as fights:
        next(fights)
        combat(["--log", server.log, "seat", "Sam", "--revoke"])
        assert client.get("/api/fight").status_code == 401
        assert list(fights) == []


def test_a_seat_has_only_so_many_streams(server):
    client = server.client(server.seat("Many"))
    with ExitStack() as streams:
        statuses = [
            streams.enter_context(client.stream("GET", "/api/stream")).status_code
            for _ in range(limits.STREAMS_PER_SEAT + 1)
        ]
    assert statuses == [200] * limits.STREAMS_PER_SEAT + [429]


@pytest.mark.parametrize("body", [b"", b"[]", b'{"line": 3}', b"\xff", b'{"line":"a","digest":""}'])
def test_a_body_that_is_not_a_line_is_a_bad_request(seats, body):
    assert seats["referee"].post("/api/lines", content=body).status_code == 400


def test_too_large_a_body_is_refused(seats):
    assert line(seats["ann"], "note " + "x" * limits.BODY_BYTES).status_code == 413
