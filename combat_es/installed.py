"""Finding rule systems: those that come with the program, and any that a club has installed."""

import re
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from combat_es.errors import Refused, listed
from combat_es.kit.system import System
from combat_es.spelling import folded, unknown

ENTRY_POINT_GROUP = "combat.systems"


class NotInstalled(Refused):
    """No system has that name here."""


def names() -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group=ENTRY_POINT_GROUP).names)


@cache
def system(typed: str) -> System:
    name = folded(typed)
    # Scanning the installed packages takes longer than recording a line, so ours are tried first.
    module = f"combat_es.systems.{name.replace('-', '_')}"
    if re.fullmatch(r"[a-z][a-z0-9-]{0,40}", name) and find_spec(module):
        own: System = import_module(module).SYSTEM
        return own
    return _plug_in(name)


def _plug_in(name: str) -> System:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        if folded(entry.name) != name:
            continue
        try:
            loaded = entry.load()
        except Exception as error:
            raise Refused(f"The rule system {name} fails to load: {error!r}") from error
        if not isinstance(loaded, System) or folded(loaded.name) != name:
            raise Refused(f'{entry.value} is not a System with the name "{name}".')
        return loaded
    guess = unknown("rule system", name, names())
    raise NotInstalled(guess.message, f"The installed ones are {listed(names(), 'and')}.")
