"""Which commands print each JSON shape. `docs/schemas/generate.py` makes a schema of each."""

from collections.abc import Callable
from typing import TypeVar

Shape = TypeVar("Shape", bound=type)

SHAPES: dict[str, list[type]] = {}
"""By command, from the modules that have been imported."""


def printed_by(*commands: str) -> Callable[[Shape], Shape]:
    """Mark a `TypedDict` as something that these commands print with `--json`."""

    def mark(shape: Shape) -> Shape:
        for command in commands:
            SHAPES.setdefault(command, []).append(shape)
        return shape

    return mark
