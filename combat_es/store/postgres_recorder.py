"""The SQL of a log in PostgreSQL, as an `eventsourcing` recorder.

The library's own recorder prepares statements and sets session variables, which a pooler in
transaction mode does not allow. This one keeps nothing on a connection between transactions.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID

import psycopg
from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent
from psycopg.sql import SQL, Composed, Identifier

from combat_es.model.events import FORMAT
from combat_es.store.backend import EACH_STREAM, PAGE, PATIENCE

EVENTS = "combat_events"
FORMATS = "combat_format"

_TIMEOUTS = (
    f"SET LOCAL lock_timeout = '{PATIENCE}s'; "
    # So a writer that vanishes in the middle holds nobody up for long.
    f"SET LOCAL idle_in_transaction_session_timeout = '{PATIENCE // 2}s'"
)
_CREATION_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'CMBT', 'big')})"
_CREATE = (
    "CREATE TABLE {events} (originator_id uuid NOT NULL, originator_version bigint NOT NULL, "
    "topic text, state bytea, PRIMARY KEY (originator_id, originator_version))",
    f"CREATE TABLE {{formats}} AS SELECT {FORMAT} AS version",
    "CREATE OR REPLACE FUNCTION {refuse}() RETURNS trigger LANGUAGE plpgsql AS "
    "$$ BEGIN RAISE EXCEPTION 'a combat log is append-only'; END $$",
    "CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {events} "
    "FOR EACH STATEMENT EXECUTE FUNCTION {refuse}()",
)
# An edit by hand may have left nothing where text or bytes belong.
_SELECT = (
    "SELECT originator_id, originator_version, coalesce(topic, ''), coalesce(state, '') "
    "FROM {events} WHERE originator_id = {stream} AND originator_version > {gt} "
    "AND ({lte}::bigint IS NULL OR originator_version <= {lte}) "
    "ORDER BY originator_version {order} LIMIT {limit}"
)
_INSERT = (
    "INSERT INTO {events} (originator_id, originator_version, topic, state) "
    "SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::text[], $4::bytea[])"
)
_TABLES = (
    "SELECT schemaname, tablename FROM pg_catalog.pg_tables "
    f"WHERE tablename IN ('{EVENTS}', '{FORMATS}')"
)

Rows = list[tuple[Any, ...]]


class Server:
    """One connection to a database, made when it is needed and again if it is dropped."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self._connection: psycopg.Connection[Any] | None = None

    @property
    def was_dropped(self) -> bool:
        return self._connection is not None and self._connection.broken

    @property
    def connection(self) -> psycopg.Connection[Any]:
        if self._connection is None or self._connection.closed:
            # If connecting fails, `was_dropped` must not ask for another try.
            self._connection = None
            self._connection = psycopg.connect(
                autocommit=True,
                prepare_threshold=None,
                cursor_factory=psycopg.RawCursor,
                **self._settings,
            )
            self._connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        return self._connection

    def rows(self, query: str | Composed) -> Rows:
        """The result of a query. It is sent with the time limits, so they share a transaction."""
        text = query if isinstance(query, str) else query.as_string(self.connection)
        cursor = self.connection.execute(f"{_TIMEOUTS}; {text}")
        while cursor.nextset():
            pass
        return cursor.fetchall()

    @contextmanager
    def transaction(self) -> Iterator[psycopg.Connection[Any]]:
        connection = self.connection
        with connection.transaction():
            connection.execute(_TIMEOUTS)
            yield connection

    @contextmanager
    def creating(self) -> Iterator[None]:
        """A transaction that waits for anyone else who is creating a log in this database."""
        with self.transaction() as connection:
            connection.execute(_CREATION_LOCK)
            yield

    def find_tables(self) -> tuple[str | None, set[str]]:
        """The first schema on the search path with any of a log's tables, and those that it has.

        If there is none, it is the schema in which a log would be made. One that the role may not
        use is searched too, so that a missing grant is reported and no second log is begun.
        """
        ((path, user, current),) = self.rows(
            "SELECT current_setting('search_path'), current_user, current_schema()"
        )
        tables = self.rows(_TABLES)
        for quoted, bare in re.findall(r'"((?:[^"]|"")*)"|([^,\s]+)', path):
            schema = quoted.replace('""', '"') or bare.lower()
            schema = user if schema == "$user" else schema
            if found := {table for holder, table in tables if holder == schema}:
                return schema, found
        return current, set()

    def close(self) -> None:
        if self._connection:
            self._connection.close()


class PostgresRecorder(AggregateRecorder):
    """The tables of a log in one schema. `is_in_doubt` is set while a commit is unanswered."""

    def __init__(self, server: Server, schema: str) -> None:
        self._server, self._schema = server, schema
        self.is_in_doubt = False

    def create_tables(self) -> None:
        connection = self._server.connection
        for statement in _CREATE:
            connection.execute(self._sql(statement))

    def format(self) -> int:
        rows = self._server.rows(self._sql("SELECT version FROM {formats}"))
        return max((int(version) for (version,) in rows), default=FORMAT)

    def raise_format(self) -> None:
        """Mark an earlier log as ours, so that a program that would misread it refuses it.

        A role that may only add events leaves this to the owner's next write.
        """
        table = self._sql("{formats}").as_string(self._server.connection)
        allowed = self._sql("SELECT has_table_privilege({table}, 'INSERT')", table=table)
        if self._server.rows(allowed) == [(True,)]:
            self._server.rows(self._sql(f"INSERT INTO {{formats}} VALUES ({FORMAT}) RETURNING 1"))

    def stream_ids(self) -> list[UUID]:
        return [id for (id,) in self._server.rows(self._sql(EACH_STREAM))]

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[StoredEvent]:
        order = SQL("DESC" if desc else "ASC")
        which = {"stream": originator_id, "gt": gt or 0, "lte": lte, "limit": limit}
        rows = self._server.rows(self._sql(_SELECT, order=order, **which))
        return [StoredEvent(*row) for row in rows]

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """Store all or none. Called again while in doubt, it does not store them twice."""
        try:
            with self._server.transaction() as connection:
                # One statement for a whole import could outgrow the server.
                for first in range(0, len(stored_events), PAGE):
                    rows = (
                        (each.originator_id, each.originator_version, each.topic, each.state)
                        for each in stored_events[first : first + PAGE]
                    )
                    connection.execute(self._sql(_INSERT), list(map(list, zip(*rows, strict=True))))
                self.is_in_doubt = True
        except psycopg.errors.UniqueViolation as error:
            if not (self.is_in_doubt and self._holds(stored_events)):
                raise IntegrityError from error
        except psycopg.errors.DeadlockDetected as error:
            raise IntegrityError from error
        self.is_in_doubt = False

    def _holds(self, events: Sequence[StoredEvent]) -> bool:
        """Whether these very events are stored. A stream's last digest vouches for the rest."""
        return all(
            self.select_events(stream, gt=last.originator_version - 1, limit=1) == [last]
            for stream, last in {event.originator_id: event for event in events}.items()
        )

    def _sql(self, statement: str, **values: Any) -> Composed:
        return SQL(statement).format(
            events=Identifier(self._schema, EVENTS),
            formats=Identifier(self._schema, FORMATS),
            refuse=Identifier(self._schema, "combat_refuse"),
            **values,
        )
