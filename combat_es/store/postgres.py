"""A log in a PostgreSQL database, for people on several machines."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar
from uuid import UUID

import psycopg
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg.sql import SQL, Composed, Identifier, Literal

from combat_es.errors import LogError, MovedOn
from combat_es.model.events import FORMAT
from combat_es.store.database import (
    EACH_STREAM,
    PAGE,
    PATIENCE,
    URL_FORM,
    Row,
    foreign,
    later_format,
    no_log,
    paged,
)

T = TypeVar("T")

EVENTS = "combat_events"
FORMATS = "combat_format"

_DEFAULTS = {
    "fallback_application_name": "combat",
    # A server that stops answering is given up within about twenty seconds.
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "keepalives_count": "3",
    "tcp_user_timeout": "20000",
}
_CONNECT_SECONDS = "5"
_CREATION_LOCK = int.from_bytes(b"CMBT", "big")

_GUARDS = (
    "CREATE TABLE {formats} AS SELECT {format} AS version",
    "CREATE OR REPLACE FUNCTION {refuse}() RETURNS trigger LANGUAGE plpgsql AS "
    "$$ BEGIN RAISE EXCEPTION 'a combat log is append-only'; END $$",
    "CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {events} "
    "FOR EACH STATEMENT EXECUTE FUNCTION {refuse}()",
)

# With any other @, libpq would take part of the password for the host, and name it in an error.
_UNAMBIGUOUS = re.compile(r"\w+://([^/@?]*@)?[^@]*")


class PostgresDatabase:
    """With `create`, missing tables are made at the first write. The database must exist."""

    is_shared = True

    def __init__(self, url: str, *, create: bool) -> None:
        settings = _settings(url)
        self.name = _name(settings)
        self._datastore = _Datastore(settings)
        self._recorder: _Recorder | None = None
        try:
            if not self._persisting(self._found) and not create:
                raise no_log(self.name)
        except BaseException:
            self.close()
            raise

    def read(self, stream: UUID, after: int) -> Iterator[Row]:
        return paged(lambda version: self._select(stream, gt=version, limit=PAGE), after)

    def last(self, stream: UUID) -> Row | None:
        return next(iter(self._select(stream, desc=True, limit=1)), None)

    def stream_ids(self) -> list[UUID]:
        rows = self._persisting(lambda: self._datastore.rows(EACH_STREAM) if self._found() else [])
        return [row["id"] for row in rows]

    def append(self, events: Sequence[StoredEvent]) -> None:
        """If the connection is lost over the commit, find out whether it went through."""
        committing = False

        def insert() -> None:
            nonlocal committing
            recorder = self._found() or self._create()
            try:
                with self._datastore.transaction(commit=True) as cursor:
                    recorder.insert_with(cursor, events)
                    committing = True
            except psycopg.errors.UniqueViolation:
                if not (committing and recorder.holds(events)):
                    raise MovedOn from None
            except psycopg.errors.DeadlockDetected:
                raise MovedOn from None

        try:
            self._persisting(insert)
        except LogError as error:
            unsure = "It may or may not have been stored: look at `combat history` first."
            error.hint = f"{unsure if committing else 'Nothing was stored.'} {error.hint}".strip()
            raise

    def close(self) -> None:
        self._datastore.close()

    def _select(self, stream: UUID, **which: Any) -> list[Row]:
        def select() -> Sequence[StoredEvent]:
            recorder = self._found()
            return recorder.select_events(stream, **which) if recorder else ()

        return [Row(e.originator_version, e.topic or "", e.state) for e in self._persisting(select)]

    def _found(self) -> "_Recorder | None":
        """The recorder, once the database holds a log."""
        if self._recorder is None and self._has_log():
            self._recorder = _Recorder(self._datastore, events_table_name=EVENTS)
        return self._recorder

    def _has_log(self) -> bool:
        rows = self._datastore.rows
        named = "SELECT tablename FROM pg_tables WHERE schemaname = {schema} AND tablename IN "
        tables = rows(f"{named} ('{EVENTS}', '{FORMATS}')")
        if len(tables) == 1:
            raise foreign(self.name)
        for row in rows("SELECT version FROM {formats}") if tables else ():
            if row["version"] > FORMAT:
                raise later_format(self.name, row["version"])
        return bool(tables)

    def _create(self) -> "_Recorder":
        datastore = self._datastore
        with datastore.transaction(commit=True) as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATION_LOCK])
            if not self._has_log():
                _Recorder(datastore, events_table_name=EVENTS).create_with(cursor)
                for statement in _GUARDS:
                    cursor.execute(datastore.sql(statement))
        self._recorder = _Recorder(datastore, events_table_name=EVENTS)
        return self._recorder

    def _persisting(self, action: Callable[[], T]) -> T:
        """Try once more on a new connection, since one left idle at a prompt is often dropped."""
        try:
            try:
                return action()
            except psycopg.OperationalError:
                if not self._datastore.was_dropped:
                    raise
                return action()
        except psycopg.Error as error:
            raise _explained(self.name, error) from None


class _Datastore(PostgresDatastore):
    """One connection in place of the pool, which takes no URL and hides why it cannot connect.

    It lets psycopg's own errors through, so the recorder's blind retries never run.
    """

    def __init__(self, settings: dict[str, Any]) -> None:
        self._connection: psycopg.Connection[DictRow] | None = None
        self._settings = settings
        super().__init__("", "", "", "", "")

    @property
    def was_dropped(self) -> bool:
        return self._connection is not None and self._connection.broken

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        if self._connection is None or self._connection.closed:
            self._connect()
        assert self._connection
        yield self._connection

    def _connect(self) -> None:
        self._connection = None
        self._connection = psycopg.connect(autocommit=True, row_factory=dict_row, **self._settings)
        self._connection.execute(
            f"SET lock_timeout = '{PATIENCE}s'; "
            "SET default_transaction_isolation = 'read committed'; "
            # So a writer that vanishes in the middle holds nobody up for long.
            f"SET idle_in_transaction_session_timeout = '{PATIENCE // 2}s'"
        )
        for row in self._connection.execute("SELECT current_schema() AS name"):
            self.schema = row["name"] or ""
        self.psycopg_type_adapters.clear()
        if not self.schema:
            self.close()
            raise psycopg.ProgrammingError("there is no schema in the search_path")
        self.register_type_adapters()

    def rows(self, query: str) -> list[DictRow]:
        with self.cursor() as cursor:
            return cursor.execute(self.sql(query)).fetchall()

    def sql(self, statement: str) -> Composed:
        return SQL(statement).format(
            schema=Literal(self.schema),
            events=Identifier(self.schema, EVENTS),
            formats=Identifier(self.schema, FORMATS),
            refuse=Identifier(self.schema, "combat_refuse"),
            format=Literal(FORMAT),
        )

    def close(self) -> None:
        if self._connection:
            self._connection.close()


class _Recorder(PostgresAggregateRecorder):
    def __init__(self, datastore: PostgresDatastore, *, events_table_name: str) -> None:
        super().__init__(datastore, events_table_name=events_table_name)
        # An edit by hand may have left nothing where bytes belong.
        self.select_events_statement = SQL(
            "SELECT originator_id, originator_version, topic, coalesce(state, '') AS state "
            "FROM {} WHERE originator_id = %s"
        ).format(Identifier(datastore.schema, events_table_name))

    def create_with(self, cursor: psycopg.Cursor[DictRow]) -> None:
        """Another `eventsourcing` program in the same schema may already have made the type."""
        has_type = self.stored_event_type_name in self.datastore.psycopg_type_adapters
        for statement in self.sql_create_statements:
            if not (has_type and "CREATE TYPE" in statement.as_string()):
                cursor.execute(statement)

    def insert_with(self, cursor: psycopg.Cursor[DictRow], events: Sequence[StoredEvent]) -> None:
        """A page at a time, since one statement for a whole import could outgrow the server."""
        for first in range(0, len(events), PAGE):
            self._insert_stored_events(cursor, events[first : first + PAGE])

    def holds(self, events: Sequence[StoredEvent]) -> bool:
        """Whether these very events are stored. A stream's last digest vouches for the rest."""
        for stream, last in {event.originator_id: event for event in events}.items():
            stored = self.select_events(stream, gt=last.originator_version - 1, limit=1)
            if [each.state for each in stored] != [last.state]:
                return False
        return True


def _settings(url: str) -> dict[str, Any]:
    """What libpq makes of a URL. It fills in the rest from PGPASSWORD, .pgpass and the like."""
    try:
        given = conninfo_to_dict(url) if _UNAMBIGUOUS.fullmatch(url) else None
    except (psycopg.Error, ValueError):
        given = None
    if given is None or not re.fullmatch(r"[\d,]*", str(given.get("port", ""))):
        raise LogError(
            "That PostgreSQL URL cannot be read. It is not shown, as it may hold a password.",
            f"Write it like {URL_FORM}?sslmode=require, and put the password in PGPASSWORD. "
            "In a URL, write @ as %40, / as %2F, ? as %3F and % as %25.",
        )
    timeout = os.environ.get("PGCONNECT_TIMEOUT", _CONNECT_SECONDS)
    return {**_DEFAULTS, "connect_timeout": timeout, **given, "client_encoding": "utf8"}


def _name(settings: dict[str, Any]) -> str:
    user = f"{settings['user']}@" if "user" in settings else ""
    port = f":{settings['port']}" if "port" in settings else ""
    return f"postgresql://{user}{settings.get('host', '')}{port}/{settings.get('dbname', '')}"


_ADVICE = {
    "password": "Give the right one in PGPASSWORD, in ~/.pgpass or in the URL.",
    'role "': "Check the user's name in the URL.",
    'database "': "Check its name, or have it made with `createdb`.",
    "permission denied": f"Ask its owner to grant SELECT on {FORMATS}, and SELECT and INSERT on "
    f"{EVENTS}. Starting a log needs CREATE on the schema.",
    "lock timeout": "Another program is holding the log. Try again when it has finished.",
    "connect": "Check that the server is running and can be reached, then try again.",
}


def _explained(name: str, error: psycopg.Error) -> LogError:
    said = error.diag.message_primary or str(error).strip().partition("\n")[0]
    cause = re.split(r"failed: (?:FATAL: +)?(?!.*failed: )", said)[-1].rstrip(".")
    hint = next((advice for sign, advice in _ADVICE.items() if sign in said), "")
    return LogError(f"The log {name} cannot be used: {cause}.", hint)
