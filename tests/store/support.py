"""Reaching into a log behind the program's back."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256

from combat_es import Fight, open_log
from combat_es.api.transfer import export_lines

ROAD = """
fight Road rules=freeform session=Spring
add Ann hp=10
set Ann hp-=1
set Ann hp-=2
set Ann hp-=3
"""


def is_postgres(location):
    return str(location).startswith("postgres")


def sql(location, statement, *values):
    """Run a statement in which EVENTS stands for the table of events."""
    if is_postgres(location):
        import psycopg

        statement = statement.replace("EVENTS", "combat_events").replace("?", "%s")
        with psycopg.connect(location, autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(location, isolation_level=None)) as connection:
        return connection.execute(statement.replace("EVENTS", "stored_events"), values).fetchall()


def rows(location):
    """Every stored row, by stream and version."""
    found = sql(location, "SELECT originator_id, originator_version, topic, state FROM EVENTS")
    return {(str(id).replace("-", ""), n): (topic, bytes(state)) for id, n, topic, state in found}


def tamper(location, containing, change):
    """Delete the first event that holds some bytes, or with a `change` rewrite it."""
    if is_postgres(location):
        sql(location, "ALTER TABLE EVENTS DISABLE TRIGGER append_only")
    else:
        for trigger in ("no_update", "no_delete"):
            sql(location, f"DROP TRIGGER IF EXISTS {trigger}")
    found = {key: state for key, (_, state) in rows(location).items() if containing in state}
    key = min(found, key=lambda key: key[1])
    where = "WHERE originator_id = ? AND originator_version = ?"
    if change is None:
        sql(location, f"DELETE FROM EVENTS {where}", *key)
    else:
        sql(location, f"UPDATE EVENTS SET state = ? {where}", change(found[key]), *key)
    return key[1]


def exported(location):
    with open_log(location) as log:
        return b"".join(export_lines(log, [Fight(log, each.id) for each in log.fights()]))


def link(previous, stream, version, event):
    """An event's line, with its digest worked out as docs/format.md says."""
    body = {key: value for key, value in event.items() if key != "digest"}
    rest = '",' + json.dumps(body, separators=(",", ":"), ensure_ascii=False)[1:]
    hashed = f"{previous}\n{stream}\n{version}\n{event['event']['type']}\n{rest}"
    digest = sha256(hashed.encode()).hexdigest()
    return digest, f'{{"digest":"{digest}{rest}'


def forged(export, edit):
    """An export of one fight, with its cover and events edited and its chain made good again."""
    heading, cover, *events = map(json.loads, export.splitlines())
    edit(cover, events)
    digest, lines = "", []
    for version, event in enumerate(events, 1):
        digest, line = link(digest, cover["fight"]["id"], version, event)
        lines.append(line)
    cover |= {"events": len(events), "digest": digest}
    return "\n".join([json.dumps(heading), json.dumps(cover), *lines, ""]).encode()


def process(*arguments, before="", **options):
    """Run `combat` as a process of its own, after some Python."""
    program = f"{before}\nfrom cli.__main__ import main\nmain()"
    command = [sys.executable, "-c", program, *map(str, arguments)]
    options = {"stdin": subprocess.DEVNULL, "timeout": 120, **options}
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)
