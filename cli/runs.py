"""The options that say how much to simulate, which several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from combat_es import Runs

_USUAL = Runs()
_OPTIONS = {
    "count": ("--runs", "N", int, f"How many times to play it; by default {_USUAL.count:,}."),
    "seed": ("--seed", "S", str, "Any word, for other dice. The same seed gives the same answer."),
    "jobs": ("--jobs", "N", int, "The most processes to use; by default one for each core."),
    "most_rounds": (
        "--rounds",
        "N",
        int,
        f"Call a run undecided after this many more rounds; by default {_USUAL.most_rounds}.",
    ),
}


def takes_runs(needs: str = "") -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the parameter `runs`. If it `needs` a flag, the options come only with it."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def gathered(*arguments: Any, **named: Any) -> None:
            given = {name: value for name in _OPTIONS if (value := named.pop(name)) is not None}
            if given and needs and not named[needs.removeprefix("--").replace("-", "_")]:
                raise click.UsageError(f"{_OPTIONS[next(iter(given))][0]} goes with {needs}.")
            command(*arguments, runs=Runs(**given), **named)

        decorated: Callable[..., None] = gathered
        for name, (flag, metavar, kind, help) in reversed(_OPTIONS.items()):
            decorated = click.option(flag, name, metavar=metavar, type=kind, help=help)(decorated)
        return decorated

    return decorate
