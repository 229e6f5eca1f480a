"""A test that takes `location` runs on a SQLite file and on a PostgreSQL database."""

import os
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from combat_es import open_log
from tests.store.support import ROAD


@pytest.fixture
def new_database():
    """Makes empty databases on the test server, gives their URLs, and drops them afterwards."""
    server = os.environ.get("COMBAT_TEST_POSTGRES")
    if not server:
        missing = pytest.fail if os.environ.get("COMBAT_FULL_TESTS") == "1" else pytest.skip
        missing("COMBAT_TEST_POSTGRES names no server; `.ci/postgres start` prints one")
    import psycopg

    names = []
    with psycopg.connect(server, autocommit=True) as admin:

        def make():
            names.append(f"combat_test_{uuid4().hex}")
            admin.execute(f"CREATE DATABASE {names[-1]}")
            return urlsplit(server)._replace(path=f"/{names[-1]}").geturl()

        yield make
        for name in names:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def new_location(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("new_database")
    return lambda: str(tmp_path / f"{uuid4().hex}.db")


@pytest.fixture
def location(new_location):
    """Somewhere that holds no log yet."""
    return new_location()


@pytest.fixture
def road(location):
    """A log that holds the fight `ROAD`."""
    with open_log(location, create=True) as log:
        log.run(ROAD)
    return location
