"""The changes that `whatif` and `amend` both take."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from combat_es import Changes

_PARAMETERS = (
    click.argument("values", metavar="[CHANGE]...", nargs=-1),
    click.option("--drop", metavar="STEP", multiple=True, help="Leave this step out."),
    click.option(
        "--replace", metavar="STEP LINE", nargs=2, multiple=True, help="Play LINE in its place."
    ),
    click.option(
        "--insert", metavar="STEP LINE", nargs=2, multiple=True, help="Play LINE before it."
    ),
    click.option("--drop-illegal", is_flag=True, help="Leave out steps that have become illegal."),
)


def takes_changes(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command the parameter `changes`."""

    @wraps(command)
    def gathered(*arguments: Any, **named: Any) -> None:
        parts = (
            named.pop(name) for name in ("values", "drop", "replace", "insert", "drop_illegal")
        )
        changes = Changes(*parts)
        command(*arguments, changes=changes, **named)

    decorated: Callable[..., None] = gathered
    for parameter in reversed(_PARAMETERS):
        decorated = parameter(decorated)
    return decorated
