"""Modifiers that a line gives, as they are stored: on a condition, as a house rule, or for once."""

from combat_es.model.data import Data, Value, spelled
from combat_es.spelling import folded

EVERY_TEST = "tests"
"""The name under which a modifier applies to every sum that is a test."""


class FieldTest(Data, frozen=True):
    """Says that a fighter's field has a value, or with `negated` that it has another."""

    field: str
    value: Value | None = True
    negated: bool = False

    def holds(self, actual: Value | None, *, is_list: bool = False) -> bool:
        """A list matches if it holds all that is wanted. A flag that is absent counts as no."""
        if is_list and self.value:
            held = _items(actual)
            # `blast(3)` counts as `blast` too.
            matches = _items(self.value) <= held | {item.partition("(")[0] for item in held}
        elif isinstance(self.value, str) and isinstance(actual, str):
            matches = folded(self.value) == folded(actual)
        else:
            matches = actual == self.value or (actual is None and self.value is False)
        return matches != self.negated


class FieldTests(Data, frozen=True):
    """Holds if all of its tests and groups do, or with `any_one` if at least one does."""

    tests: tuple[FieldTest, ...] = ()
    groups: "tuple[FieldTests, ...]" = ()
    any_one: bool = False


def _items(value: Value | None) -> set[str]:
    return {item.strip() for item in folded(spelled(value)).split(",")}


class HouseRule(Data, frozen=True):
    """A ruling in words. With no `modifiers` it is only a precedent.

    `modifiers` says what is added to each named sum. It applies only if the fighter whose sum it
    is passes the tests `own`, his opponent those in `opponent`, and the exchange is one of
    `actions`, where any are listed.
    """

    text: str
    modifiers: dict[str, int] = {}  # noqa: RUF012 - msgspec copies it
    own: tuple[FieldTest, ...] = ()
    opponent: tuple[FieldTest, ...] = ()
    actions: tuple[str, ...] = ()


class OneOff(Data, frozen=True):
    """A modifier for one exchange: to the rolls under a `key`, to the tests of `who`, or both."""

    value: int
    key: str = ""
    who: str | None = None
