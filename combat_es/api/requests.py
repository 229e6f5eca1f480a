"""Writes as data, for a program that has a button or a form in place of a typed line."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from combat_es.model.data import Value, spelled
from combat_es.spelling import quote

Values = Mapping[str, Value | Sequence[Value]]
"""Arguments, dice and choices by their keys. Several dice are a list."""


class Move(Struct, frozen=True):
    """An action, for `record`. Names are given as they are, with no quoting.

    Attributes:
        who: The fighter who acts, or None for a line such as `start`.
        values: What a line would give as `key=value`.
        text: The description that some actions take.
    """

    who: str | None
    action: str
    targets: Sequence[str] = ()
    values: Values = field(default_factory=dict)
    text: str = ""

    @property
    def line(self) -> str:
        """The line that says the same."""
        who = [quote(self.who, always=True)] if self.who else []
        rest = [quote(each, always=True) for each in (*self.targets, self.text) if each]
        return " ".join((*who, quote(self.action), *rest, as_pairs(self.values))).rstrip()


def as_pairs(values: Values) -> str:
    """`hit=31 damage=10,7`."""

    def typed(value: Value | Sequence[Value]) -> str:
        several = (value,) if isinstance(value, Value) else value
        return quote(",".join(map(spelled, several)))

    return " ".join(f"{quote(key)}={typed(value)}" for key, value in values.items())
