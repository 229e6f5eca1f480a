"""A throwaway PgBouncer on loopback, in front of the test server."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

SETTINGS = """
[databases]
* = host={server.hostname} port={server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = plain
auth_file = {folder}/users
pool_mode = transaction
default_pool_size = 1
"""


@contextmanager
def pgbouncer(url):
    """The URL of the same database, where all clients take turns on one server connection."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        missing = pytest.fail if os.environ.get("COMBAT_FULL_TESTS") == "1" else pytest.skip
        missing("pgbouncer is not installed")
    server = urlsplit(url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "users").write_text(f'"{server.username}" "{server.password or ""}"\n')
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(SETTINGS.format(server=server, port=port, folder=folder))
        # It refuses to run as root.
        user = "nobody" if os.getuid() == 0 else None
        if user:
            shutil.chown(folder, user)
        command = [program, settings]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, user=user) as pooler:
            try:
                assert any("process up" in line for line in pooler.stderr), "it did not start"
                login = server.netloc.rpartition("@")[0]
                yield server._replace(netloc=f"{login}@127.0.0.1:{port}").geturl()
            finally:
                pooler.kill()
