"""Opening a `Database`: choosing its backend from a path or a URL."""

import os
import re

from combat_es.errors import LogError
from combat_es.store.backend import URL_FORM, Database

__all__ = ["Database", "connect"]

_ADDRESS = r"(?i)\W*(postgres\S*:|[a-z][\w+.-]+://)|(.*\s)?password\s*="


def connect(location: str | os.PathLike[str], *, create: bool) -> Database:
    """Open an SQLite file or a PostgreSQL URL. Only with `create` may it hold no log yet."""
    name = os.fspath(location)
    if name.startswith(("postgresql://", "postgres://")):
        return _postgres(name, create)
    if (":" in name or "=" in name) and re.match(_ADDRESS, name):
        # It may hold a password, so it is neither repeated nor made a file's name.
        raise LogError("That is neither a file nor a PostgreSQL URL.", f"Write it like {URL_FORM}")
    from combat_es.store.sqlite import SQLiteFile

    return SQLiteFile(name, create=create)


def _postgres(url: str, create: bool) -> Database:
    try:
        from combat_es.store.postgres import PostgresDatabase
    except ImportError:
        from combat_es.extras import install_hint

        raise LogError(
            "A log in PostgreSQL needs the postgres extra, which is not installed.",
            install_hint("postgres"),
        ) from None
    return PostgresDatabase(url, create=create)
