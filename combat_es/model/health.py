"""A fighter's health and initiative, in a system that declares no fields for them."""

from collections.abc import Container, Mapping

from combat_es.model.data import Value

USUAL_NAMES = ("wounds", "hp", "health", "hit-points", "life")
INITIATIVE_NAMES = ("initiative", "init")

ADDED_WITH = "clock:full-health"
"""The field that notes how much health a fighter had at first."""


def usual_health(fields: Container[str]) -> str:
    """The first of the usual names that is among `fields`, or the empty string."""
    return next((name for name in USUAL_NAMES if name in fields), "")


def maximum_names(health: str) -> tuple[str, ...]:
    """The fields that may state the most of a health field, such as `max-hp` for `hp`."""
    return f"max-{health}", f"{health}-max", f"max{health}", f"{health}max", f"{health}.max"


def stated_maximum(fields: Mapping[str, Value]) -> int | None:
    """The full health that a fighter's fields state, if any does."""
    values = map(fields.get, maximum_names(usual_health(fields)))
    return next((value for value in values if type(value) is int), None)
