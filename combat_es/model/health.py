"""Which field is a fighter's health, in a system that names none."""

from collections.abc import Container

USUAL_NAMES = ("wounds", "hp", "health", "hit-points", "life")


def usual_health(fields: Container[str]) -> str:
    """The first of the usual names that is among `fields`, or the empty string."""
    return next((name for name in USUAL_NAMES if name in fields), "")
