"""Finding rule systems: those that come with the program, and any that a club has installed."""

import re
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from combat_es.errors import Refused, listed
from combat_es.kit.system import System
from combat_es.spelling import folded, unknown

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "combat.systems"


class NotInstalled(Refused):
    """No system has that name here."""


class BrokenSystem(Refused):
    """A package offers a system of that name, but it cannot be used."""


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

    offers = [each for each in entry_points(group=ENTRY_POINT_GROUP) if folded(each.name) == name]
    if not offers:
        guess = unknown("rule system", name, names())
        raise NotInstalled(guess.message, f"Choose from {listed(names())}.")
    if len({offer.value for offer in offers}) > 1:
        packages = listed(sorted(map(_package, offers)), "and")
        raise BrokenSystem(
            f"{packages} each provide a rule system called {name}.", "Uninstall all but one."
        )
    return _loaded(name, offers[0])


def _loaded(name: str, offer: "EntryPoint") -> System:
    def broken(fault: str) -> BrokenSystem:
        return BrokenSystem(
            f"The rule system {name} cannot be used: {fault}.",
            f"Mend or reinstall {_package(offer)}. Its fights can still be shown and exported.",
        )

    try:
        loaded = offer.load()
    except (Exception, SystemExit) as error:
        raise broken(_described(error)) from error
    if not isinstance(loaded, System):
        raise broken(f"{offer.value} is of type {type(loaded).__name__}, not a System")
    if loaded.name != name:
        raise broken(f'{offer.value} calls itself "{loaded.name}", not "{name}"')
    if idle := [each for each, action in loaded.actions.items() if not hasattr(action, "play")]:
        raise broken(f"the action {idle[0]} is not declared above a function")
    return loaded


def _package(offer: "EntryPoint") -> str:
    return offer.dist.name if offer.dist else offer.module


def _described(error: BaseException) -> str:
    """The error, with the last line of the club's own code that it passed through."""
    from pathlib import Path
    from traceback import extract_tb

    ours = Path(__file__).parent
    theirs = [
        frame
        for frame in extract_tb(error.__traceback__)
        if "importlib" not in frame.filename and ours not in Path(frame.filename).parents
    ]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {str(error).rstrip('.')}{place}"
