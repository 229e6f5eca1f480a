"""The two sides of each comparison: what the release did, and what this code does."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER = Path(__file__).parent
TOPICS = ("flags", "commands", "signatures", "systems", "scripts", "log")


def environment():
    """That of a user who has the frozen plug-ins installed and no settings of their own."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("COMBAT_")}
    paths = filter(None, (str(FOLDER / "frozen" / "plug_ins"), kept.get("PYTHONPATH")))
    return kept | {"COMBAT_AUTHOR": "referee", "PYTHONPATH": os.pathsep.join(paths)}


@cache
def released(topic):
    return json.loads((FOLDER / "expected" / f"{topic}.json").read_text(encoding="utf-8"))


def observe(topic, python=sys.executable):
    """The report on a topic. It has a process of its own, so the plug-ins reach no other test."""
    with TemporaryDirectory() as folder:
        done = subprocess.run(
            [Path(python).absolute(), FOLDER / "observe", topic],
            cwd=folder,
            env=environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return json.loads(done.stdout)


def lost(old, new, path=""):
    """What `old` has and `new` lacks or has changed. Dictionaries and lists may have grown."""
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{path}/{key} is gone" for key in old if key not in new]
        kept = (key for key in old if key in new)
        return gone + [each for key in kept for each in lost(old[key], new[key], f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list):
        return [f"{path} has lost {item!r}" for item in old if item not in new]
    is_same = old == new and type(old) is type(new)
    return [] if is_same else [f"{path} was {old!r}, and is {new!r}"]
