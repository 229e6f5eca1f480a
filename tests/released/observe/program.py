"""Runs the `combat` command in this process, through its installed entry point."""

import json
import shlex
import sys
from importlib.metadata import entry_points
from pathlib import Path

from click.testing import CliRunner

FROZEN = Path(__file__).parents[1] / "frozen"
MAIN = entry_points(group="console_scripts")["combat"].load()


def run(arguments, stdin=None):
    """The exit status, standard output and standard error of `combat ARGUMENTS`."""
    sys.argv = ["combat", *shlex.split(arguments)]
    status = 0
    with CliRunner().isolation(input=stdin) as (out, err, _):
        try:
            MAIN()
        except SystemExit as stop:
            status = stop.code or 0
        sys.stdout.flush()
        sys.stderr.flush()
        return status, out.getvalue().decode(), err.getvalue().decode()


def data(arguments, stdin=None):
    """What `combat ARGUMENTS --json` prints. It must succeed."""
    status, out, err = run(f"{arguments} --json", stdin)
    assert status == 0, f"combat {arguments}: {err}"
    return json.loads(out)


def frozen(name):
    return (FROZEN / name).read_text(encoding="utf-8")
