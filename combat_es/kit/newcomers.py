"""The fighters that one line adds, as a system's `arrive` hook receives them."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from combat_es.kit.fighter import Fighter

F = TypeVar("F", bound=Fighter)


class Newcomers(list[F]):
    """A list of the fighters added. `given` holds the fields that the line named for each.

    With `given`, `arrive` can treat those fields as `adjust` treats the fields of a `set`.
    A fighter kept from an earlier fight is always given `out`.
    """

    def __init__(self, given: Mapping[F, Sequence[str]]) -> None:
        super().__init__(given)
        self.given = given
