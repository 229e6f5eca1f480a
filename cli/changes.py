"""The changes that `whatif` and `amend` both take."""

from collections.abc import Callable, Sequence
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


def _attached(words: Sequence[str]) -> list[str]:
    """`13 damage=6` is `13:damage=6`, and `Greta armour=3` is `Greta.armour=3`."""
    values, prefix = [], ""
    for word, following in zip(words, (*words[1:], ""), strict=False):
        if "=" not in word and "=" in following:
            step = word.removesuffix(":")
            prefix = f"{step}:" if step.isdigit() or step.lower() == "last" else f"{word}."
        else:
            values.append(word if ":" in word.partition("=")[0] else prefix + word)
    return values


def takes_changes(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command the parameter `changes`."""

    @wraps(command)
    def gathered(*arguments: Any, **named: Any) -> None:
        parts = (
            named.pop(name) for name in ("values", "drop", "replace", "insert", "drop_illegal")
        )
        values, *others = parts
        changes = Changes(_attached(values), *others)
        command(*arguments, changes=changes, **named)

    decorated: Callable[..., None] = gathered
    for parameter in reversed(_PARAMETERS):
        decorated = parameter(decorated)
    return decorated
