import logging
import socket
import sys
import traceback
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from combat_es import LogError, open_log
from tests.store.pooler import pgbouncer
from tests.store.relay import Relay
from tests.store.support import ROAD, exported, process, rows, sql

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
READ, INSERT, COMMIT = [b"SELECT originator_id"], [b"INSERT INTO"], [b"INSERT INTO", b"COMMIT"]


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def shared(url):
    with open_log(url, create=True) as log:
        log.run(ROAD)
    return url


@pytest.fixture
def relay(shared):
    with closing(Relay(shared)) as relay:
        yield relay


@pytest.fixture
def dead_port():
    """A port of our own on which nothing listens."""
    pytest.importorskip("psycopg")
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


def as_user(url, user):
    parts = urlsplit(url)
    return parts._replace(netloc=f"{user}@{parts.hostname}:{parts.port or 5432}").geturl()


def hp(url):
    with open_log(url) as log:
        assert log.fight().verify().ok
        return log.fight().state["fighters"]["Ann"]["hp"]


def test_only_a_command_that_stores_something_makes_tables(combat, url):
    assert "There is no log at postgresql://" in combat(["--log", url, "show"], status=1)
    combat(["--log", url, "new", "Road", "rules=chess"], status=1)
    assert sql(url, TABLES) == []
    combat(["--log", url.replace("postgresql:", "postgres:"), "new", "Road", "rules=freeform"])
    assert sorted(sql(url, TABLES)) == [("combat_events",), ("combat_format",)]


def test_someone_elses_table_of_our_name_is_refused(combat, url):
    sql(url, "CREATE TABLE combat_events (name text)")
    assert "not a combat log" in combat(["--log", url, "new", "A", "rules=freeform"], status=1)
    assert sql(url, TABLES) == [("combat_events",)]


def test_a_log_can_live_beside_another_eventsourcing_program(url):
    columns = "originator_id uuid, originator_version bigint, topic text, state bytea"
    sql(url, f"CREATE TYPE stored_event_uuid AS ({columns})")
    sql(url, f"CREATE TABLE stored_events ({columns})")
    with open_log(url, create=True) as log:
        log.run(ROAD)
    assert (hp(url), sql(url, "SELECT * FROM stored_events")) == (4, [])


@pytest.mark.parametrize(
    "command", ["record note hi", "undo", "redo", "rewind 1", "amend 1:hp=9 --yes", "run -"]
)
def test_on_a_shared_log_a_write_must_name_its_fight(combat, shared, command):
    before = rows(shared)
    said = combat(["--log", shared, *command.split()], status=1, input="note hi")
    assert "must name its fight" in said
    assert rows(shared) == before
    assert "Ann" in combat(["--log", shared, "show"])


def test_the_urls_parameters_are_honoured(combat, url):
    sql(url, "CREATE SCHEMA club")
    combat(["--log", f"{url}?options=-csearch_path%3Dclub", "new", "Road", "rules=freeform"])
    assert sql(url, TABLES) == []
    assert sql(url, "SELECT version FROM club.combat_format") == [(2,)]
    nowhere = f"{url}?options=-csearch_path%3Dnowhere"
    assert "no schema" in combat(["--log", nowhere, "show"], status=1)
    strict = f"{url}?sslmode=verify-full&sslrootcert=missing.crt"
    assert "cannot be used" in combat(["--log", strict, "show"], status=1)


@pytest.mark.parametrize("schema", ["Campaign", "old-world", "2026", 'a "b", $1 %s {c}.d'])
def test_a_schema_may_need_quoting(url, schema):
    quoted = '"{}"'.format(schema.replace('"', '""'))
    sql(url, f"CREATE SCHEMA {quoted}")
    sql(url, f"ALTER DATABASE {urlsplit(url).path[1:]} SET search_path = {quoted}")
    with open_log(url, create=True) as log:
        log.run(ROAD)
    assert (hp(url), sql(url, TABLES)) == (4, [])


def test_a_role_with_a_schema_of_its_own_finds_the_shared_log(combat, shared):
    sql(shared, "CREATE SCHEMA AUTHORIZATION CURRENT_USER")
    combat(["--log", shared, "new", "Lane", "rules=freeform"])
    assert "Road" in combat(["--log", shared, "fights"])
    assert len(sql(shared, "SELECT 1 FROM pg_tables WHERE tablename = 'combat_events'")) == 1


def test_a_log_that_the_first_release_wrote_opens_whole_and_takes_more(combat, url):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    before = rows(url)
    with open_log(url) as log:
        assert [each.name for each in log.fights()] == ["Road"]
        fight = log.fight()
        # 10 was amended to 20, less 1 and 2. The loss of 3 was undone, and can be redone.
        assert fight.state["fighters"]["Zoë"]["hp"] == 17
        fight.redo()
        assert fight.state["fighters"]["Zoë"]["hp"] == 14
        assert fight.verify().ok
    assert before.items() < rows(url).items()
    assert sql(url, "SELECT max(version) FROM combat_format") == [(2,)]


def test_behind_pgbouncer_in_transaction_mode_nothing_stays_on_a_connection(combat, url):
    with pgbouncer(url) as pooled:
        combat(["--log", pooled, "run", "-"], input=ROAD)
        # psycopg would prepare a statement on its fifth use.
        for _ in range(2):
            with open_log(pooled) as log:
                for _ in range(6):
                    log.fight().record("set Ann hp+=1")
        assert hp(pooled) == 16
        assert sql(pooled, "SELECT name FROM pg_prepared_statements") == []
        timeouts = "SELECT setting FROM pg_settings WHERE name ~ '^(lock|idle_in_trans.*)_timeout'"
        assert sql(pooled, timeouts) == [("0",), ("0",)]


def test_the_password_may_come_from_the_environment_or_pgpass(combat, shared, monkeypatch):
    parts = urlsplit(shared)
    if not parts.password:
        pytest.skip("the test server asks for no password")
    show = ["--log", as_user(shared, parts.username), "show"]
    monkeypatch.setenv("PGPASSFILE", "pgpass")
    monkeypatch.delenv("PGPASSWORD", raising=False)
    assert "PGPASSWORD" in combat(show, status=1)
    Path("pgpass").touch(0o600)
    Path("pgpass").write_text(f"*:*:*:*:{parts.password}\n")
    assert "Ann" in combat(show)
    Path("pgpass").unlink()
    monkeypatch.setenv("PGPASSWORD", parts.password)
    assert "Ann" in combat(show)


def test_a_player_needs_only_the_documented_grants(combat, shared):
    name = f"player_{uuid4().hex}"
    sql(shared, f"CREATE ROLE {name} LOGIN PASSWORD 'p@ss/word'")
    try:
        sql(shared, "REVOKE USAGE ON SCHEMA public FROM PUBLIC")
        # They are enough for a log in an earlier format, too.
        sql(shared, "UPDATE combat_format SET version = 1")
        player = ["--log", as_user(shared, f"{name}:p%40ss%2Fword"), "--fight", "Road"]
        assert "grant SELECT" in combat([*player, "show"], status=1)
        sql(shared, f"GRANT SELECT ON combat_format, combat_events TO {name}")
        assert "USAGE" in combat([*player, "show"], status=1)
        sql(shared, f"GRANT USAGE ON SCHEMA public TO {name}")
        assert "Nothing was stored" in combat([*player, "undo"], status=1)
        sql(shared, f"GRANT INSERT ON combat_events TO {name}")
        combat([*player, "undo"])
        combat([*player, "new", "Lane", "rules=freeform"])
    finally:
        sql(shared, f"DROP OWNED BY {name}; DROP ROLE {name}")


def test_a_server_that_is_down_gets_a_clear_message(combat, dead_port):
    url = f"postgresql://ann@127.0.0.1:{dead_port.getsockname()[1]}/club"
    said = combat(["--log", url, "show"], status=1)
    assert f"The log {url} cannot be used: " in said
    assert "Check that the server is running" in said


def test_a_server_that_never_answers_is_given_up(combat, dead_port):
    dead_port.listen()
    url = f"postgresql://127.0.0.1:{dead_port.getsockname()[1]}/club?connect_timeout=2"
    assert "timeout" in combat(["--log", url, "show"], status=1)


def test_a_connection_dropped_while_idle_is_made_again(shared):
    with open_log(shared) as log:
        fight = log.fight()
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        for write in (lambda: fight.record("set Ann hp+=1"), fight.undo, fight.redo):
            sql(shared, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
            write()
    assert hp(shared) == 5


@pytest.mark.parametrize("delivers", [False, True], ids=["lost", "delivered"])
@pytest.mark.parametrize("cut_at", [READ, INSERT, COMMIT], ids=["read", "insert", "commit"])
def test_wherever_the_connection_drops_a_line_is_stored_once(shared, relay, cut_at, delivers):
    with open_log(relay.url) as log:
        relay.cut_at, relay.delivers = cut_at, delivers
        assert log.fight().record("set Ann hp+=1").number == 5
    assert (relay.cuts, hp(shared)) == (1, 5)


@pytest.mark.parametrize("delivers", [False, True], ids=["lost", "delivered"])
def test_a_lost_commit_is_told_from_someone_elses(shared, relay, delivers):
    def someone_else():
        with open_log(shared) as log:
            log.fight().record("set Ann hp+=100")

    relay.cut_at, relay.delivers, relay.on_cut = COMMIT, delivers, someone_else
    with open_log(relay.url) as log:
        log.fight().record("set Ann hp+=1")
    assert (relay.cuts, hp(shared)) == (1, 105)


@pytest.mark.parametrize(
    ("cut_at", "message", "left"),
    [(INSERT, "Nothing was stored", 4), (COMMIT, "may or may not have been stored", 5)],
)
def test_a_server_that_stays_away_leaves_an_honest_message(
    combat, shared, relay, cut_at, message, left
):
    relay.cut_at, relay.delivers, relay.stays_down = cut_at, True, True
    said = combat(["--log", relay.url, "--fight", "Road", "record", "set Ann hp+=1"], status=1)
    assert message in said
    assert hp(shared) == left


def test_the_right_password_is_neither_printed_nor_logged_nor_stored(combat, url, caplog):
    password = urlsplit(url).password or pytest.skip("the test server asks for no password")
    for name in ("", "psycopg", "psycopg.pool"):
        caplog.set_level(logging.DEBUG, name)
    said = combat(["--log", url, "show"], status=1) + combat(["--log", f"{url}x", "show"], status=1)
    said += combat(["--log", url, "run", "-"], input=ROAD)
    for command in ("fights", "show --json", "verify", "history --all", "export --format html"):
        said += combat(["--log", url, *command.split()])
    assert password not in said + caplog.text + exported(url).decode()


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://ann:SESAME@{}/club",
        "postgresql://{}/club?password=SESAME",
        "postgresql://{}/club?password=x&SESAME=y",
        "postgresql://{}?password=x@SESAME",
        "postgresql://ann:x@SESAME@{}/club",
        "postgresql://ann:SESAME/x@{}/club",
        "postgresql://ann:SESAME%zz@{}/club",
        "postgresql://ann:SESAME%ff@{}/club",
        "postgresql://ann:SESAME@[{}/club",
        "postgresql://ann:SESAME/club",
        "postgresql:/ann:SESAME@{}/club",
        " postgresql://ann:SESAME@{}/club",
        "postgresql+psycopg://ann:SESAME@{}/club",
        "POSTGRESQL://ann:SESAME@{}/club",
        "mysql://ann:SESAME@{}/club",
        "dbname=club password=SESAME",
    ],
)
def test_a_password_in_a_bad_url_is_never_repeated(combat, tmp_path, dead_port, form):
    url = form.format(f"127.0.0.1:{dead_port.getsockname()[1]}")
    assert "SESAME" not in combat(["--log", url, "new", "Road", "rules=freeform"], status=1)
    assert not list(tmp_path.iterdir())
    with pytest.raises(LogError) as refusal:
        open_log(url)
    assert "SESAME" not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize(
    ("words", "status"),
    [("{} show", 2), ("show {}", 2), ("undo {}", 2), ("run {}", 1), ("import {}", 1)],
)
def test_a_url_in_the_wrong_place_does_not_show_its_password(combat, words, status):
    url = "postgresql://ann:SESAME@127.0.0.1/club"
    assert "SESAME" not in combat(words.format(url), status=status)


def test_without_the_extra_a_url_says_what_to_install(combat, monkeypatch):
    monkeypatch.delitem(sys.modules, "combat_es.store.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "needs the postgres extra" in combat("--log postgresql:///club show", status=1)


def test_a_file_needs_no_postgres_library(tmp_path):
    arguments = ("--log", tmp_path / "combat.db", "new", "Road", "rules=freeform")
    assert process(*arguments, before="import sys; sys.modules['psycopg'] = None").returncode == 0
