"""A log in a PostgreSQL database, for people on several machines."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar
from uuid import UUID

import psycopg
from eventsourcing.persistence import IntegrityError, StoredEvent
from psycopg.conninfo import conninfo_to_dict

from combat_es.errors import LogError, MovedOn
from combat_es.model.events import FORMAT
from combat_es.store.backend import (
    MAYBE_STORED,
    NOT_STORED,
    PAGE,
    URL_FORM,
    foreign,
    later_format,
    no_log,
    paged,
)
from combat_es.store.postgres_recorder import EVENTS, FORMATS, PostgresRecorder, Server

T = TypeVar("T")

_DEFAULTS = {
    "fallback_application_name": "combat",
    # A server that stops answering is given up within about twenty seconds.
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "keepalives_count": "3",
    "tcp_user_timeout": "20000",
}
_CONNECT_SECONDS = "5"

# With any other @, libpq would take part of the password for the host, and name it in an error.
_UNAMBIGUOUS = re.compile(r"\w+://([^/@?]*@)?[^@]*")


class PostgresDatabase:
    """A `Database` on a server. With `create`, missing tables are made at the first write."""

    is_shared = True

    def __init__(self, url: str, *, create: bool) -> None:
        settings = _settings(url)
        self.name = _name(settings)
        self._server = Server(settings)
        self._recorder: PostgresRecorder | None = None
        self._format = FORMAT
        self._schema = ""
        try:
            if not self._reconnecting(self._found) and not create:
                raise no_log(self.name)
        except BaseException:
            self.close()
            raise

    def read(self, stream: UUID, after: int) -> Iterator[StoredEvent]:
        return paged(lambda version: self._select(stream, gt=version, limit=PAGE), after)

    def last(self, stream: UUID) -> StoredEvent | None:
        return next(iter(self._select(stream, desc=True, limit=1)), None)

    def stream_ids(self) -> list[UUID]:
        return self._reconnecting(lambda: log.stream_ids() if (log := self._found()) else [])

    def append(self, events: Sequence[StoredEvent]) -> None:
        try:
            self._reconnecting(lambda: self._for_writing().insert_events(events))
        except IntegrityError:
            raise MovedOn from None
        except LogError as error:
            is_in_doubt = self._recorder and self._recorder.is_in_doubt
            error.hint = f"{MAYBE_STORED if is_in_doubt else NOT_STORED} {error.hint}".strip()
            raise
        finally:
            if self._recorder:
                self._recorder.is_in_doubt = False

    def close(self) -> None:
        self._server.close()

    def _select(self, stream: UUID, **which: Any) -> list[StoredEvent]:
        return self._reconnecting(
            lambda: log.select_events(stream, **which) if (log := self._found()) else []
        )

    def _found(self) -> PostgresRecorder | None:
        """The recorder, once the database holds a log."""
        if self._recorder:
            return self._recorder
        schema, tables = self._server.find_tables()
        if schema is None:
            raise LogError(
                f"The log {self.name} cannot be used: there is no schema in the search_path.",
                'It must exist, and the role needs USAGE on it. Quote capitals, as in "Campaign".',
            )
        self._schema = schema
        if len(tables) == 1:
            raise foreign(self.name)
        if tables:
            recorder = PostgresRecorder(self._server, schema)
            self._format = recorder.format()
            if self._format > FORMAT:
                raise later_format(self.name, self._format)
            self._recorder = recorder
        return self._recorder

    def _for_writing(self) -> PostgresRecorder:
        recorder = self._found() or self._create()
        if self._format < FORMAT:
            recorder.raise_format()
            self._format = FORMAT
        return recorder

    def _create(self) -> PostgresRecorder:
        with self._server.creating():
            if not (recorder := self._found()):
                recorder = PostgresRecorder(self._server, self._schema)
                recorder.create_tables()
        self._recorder = recorder
        return recorder

    def _reconnecting(self, action: Callable[[], T]) -> T:
        """Run an action, and once more if the connection was dropped, as an idle one often is."""
        try:
            try:
                return action()
            except psycopg.OperationalError:
                if not self._server.was_dropped:
                    raise
                return action()
        except psycopg.Error as error:
            raise _explained(self.name, error) from None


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
    "permission denied": f"Ask its owner to grant SELECT on {FORMATS}, SELECT and INSERT on "
    f"{EVENTS}, and USAGE on their schema. Starting a log needs CREATE on the schema.",
    "startup parameter": "A pooler passes no options on. Take them out of the URL, and choose a "
    "schema with ALTER ROLE ... SET search_path.",
    "lock timeout": "Another program is holding the log. Try again when it has finished.",
    "connect": "Check that the server is running and can be reached, then try again.",
}


def _explained(name: str, error: psycopg.Error) -> LogError:
    said = error.diag.message_primary or str(error).strip().partition("\n")[0]
    cause = re.split(r"failed: (?:FATAL: +)?(?!.*failed: )", said)[-1].rstrip(".")
    hint = next((advice for sign, advice in _ADVICE.items() if sign in said), "")
    return LogError(f"The log {name} cannot be used: {cause}.", hint)
