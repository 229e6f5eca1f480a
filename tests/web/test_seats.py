"""Seats in the log, on both engines, and the `seat` command."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from combat_es import Damaged, Refused, open_log
from combat_es.api.seats import Seats, invitation_of
from combat_es.model.catalogue import SEATS_ID, Listed
from tests.web.conftest import CAST


def test_a_seat_outlives_its_connection_and_is_revoked_for_all_at_once(location):
    with open_log(location, create=True) as log:
        seat, token = Seats(log).make("Jo", "player", ["Ann"])
    with open_log(location) as one, open_log(location) as other:
        seats = Seats(one)
        assert seats.opened_by(token) == seat
        Seats(other).revoke("jo")
        assert seats.opened_by(token) is None


def test_seats_are_no_fight_and_leave_the_log_sound(location):
    with open_log(location, create=True) as log:
        Seats(log).host("http://127.0.0.1:8123")
        assert log.fights() == []
        assert log.start("fight Road rules=freeform").verify().ok
        with pytest.raises(Refused, match="no fight can have"):
            log.enter(Listed(SEATS_ID, "Impostor", "freeform", "today"))


def test_each_start_of_the_server_adds_a_link_and_revoking_ends_them_all(location):
    with open_log(location, create=True) as log:
        seats = Seats(log)
        tokens = [seats.host("http://127.0.0.1:8123") for _ in range(2)]
        assert all(map(seats.opened_by, tokens))
        assert seats.is_invitation(invitation_of(tokens[0]))
        seats.revoke("Referee")
        assert not any(map(seats.opened_by, tokens))
        assert not seats.is_invitation(invitation_of(tokens[0]))


def test_a_player_called_referee_is_not_promoted(location):
    with open_log(location, create=True) as log:
        seats = Seats(log)
        _, token = seats.make("Referee", "player", ["Ann"])
        assert seats.opened_by(seats.host("")).role == "referee"
        assert seats.opened_by(token).role == "player"


def test_damaged_seats_let_nobody_in(tmp_path):
    with open_log(path := tmp_path / "log.db", create=True) as log:
        seats = Seats(log)
        _, token = seats.make("Jo", "referee")
        seats.revoke("Jo")
        seats.make("Kit", "watcher")
    with closing(sqlite3.connect(path)) as raw, raw:
        raw.execute("DROP TRIGGER no_delete")
        raw.execute("DELETE FROM stored_events WHERE originator_version = 4")
    with open_log(path) as log, pytest.raises(Damaged, match="event 4"):
        Seats(log).opened_by(token)


def test_verify_finds_altered_seats(combat):
    combat("new Road rules=freeform")
    combat("seat Jo --watch")
    assert json.loads(combat("verify --json"))["seats_intact"]
    with closing(sqlite3.connect("combat.db")) as raw, raw:
        raw.execute("DROP TRIGGER no_delete")
        raw.execute("DELETE FROM stored_events WHERE topic = 'seat-set'")
    assert "seats were altered" in combat("verify", status=1)


ROAD = "fight Road rules=freeform\nadd Ann side=party\nadd Orc side=foes"


@pytest.mark.parametrize(
    ("before", "after", "played"),
    [
        ("", "set Ann name=Zoe", "Zoe"),
        ("", "set Ann name=Zoe secret=yes\nset Orc name=Ann secret=yes", "Zoe"),
        ("set Ann name=Zoe\nset Orc name=Ann", "set Ann name=Grub", "Grub"),
        ("", "set Ann name=Zoe\nremove Zoe\nadd Zoe\nadd Ann", "Zoe"),
        ("", "set Ann name=Zoe\nfight Inn keep=party", "Zoe"),
        ("", "set Ann name=Zoe\nfight Inn rules=freeform\nadd Zoe", "Zoe"),
        ("", "fight Inn keep=party\nset Ann name=Zoe\nadd Ann", "Zoe"),
        ("", "fight Inn keep=party\nset Ann name=Zoe\nfight Ford keep=party", "Zoe"),
        ("", "fight Inn rules=freeform", "Ann"),
    ],
)
def test_a_seat_follows_its_fighter(combat, before, after, played):
    combat("run -", input=f"{ROAD}\n{before}")
    combat("seat Jo Ann")
    combat("run -", input=after)
    assert json.loads(combat("seat --json"))["seats"][0]["fighters"] == [played]


def test_a_seat_goes_back_with_a_renaming_that_is_undone(combat):
    combat("run -", input=f"{ROAD}\nset Ann name=Zoe")
    combat("seat Jo Zoe")
    combat("undo")
    assert "plays Ann" in combat("seat")


def test_the_command_makes_lists_and_replaces_seats_and_stores_no_token(combat):
    combat("run -", input=f"fight Road rules=wfrp2\n{CAST}")
    first = json.loads(combat("seat Jo an --json"))
    assert (first["seat"], first["fighters"]) == ("Jo", ["Ann"])
    assert "earlier link no longer works" in combat("seat Jo party")
    assert "plays Ann and Bo" in combat("seat")
    assert "Nobody" in combat("seat Kit Nobody", status=1)
    combat("seat Kit", status=2)
    with open_log() as log:
        assert Seats(log).opened_by(first["token"]) is None
    assert first["token"].encode() not in Path("combat.db").read_bytes()
    assert "token" not in combat("export --all --format jsonl")
