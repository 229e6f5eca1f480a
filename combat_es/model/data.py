"""The base of everything that is stored."""

from msgspec import Struct

Value = bool | int | str
"""What a field or an option holds. One that is absent is None."""


class Data(Struct, frozen=True, omit_defaults=True, gc=False):
    """Defaults are left out of the JSON, so they are part of the log format."""


def spelled(value: Value | None) -> str:
    """A value as it is typed on a line."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None or value == "" else str(value)
