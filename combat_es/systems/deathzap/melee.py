"""A combat under the old rules: who fights whom in each bout, and with what bonus."""

from typing import NamedTuple

from combat_es.kit import Rule, Term
from combat_es.systems.deathzap.bouts import Bonuses
from combat_es.systems.deathzap.unit import Unit

OUTNUMBERING = Rule(
    "outnumbering", "Old rules: a figure adds 1 for each further enemy that touches its opponent."
)


class Melee(NamedTuple):
    """A combat as it was declared. `targets` and `contacts` have a number for each bout."""

    attacker: Unit
    defender: Unit
    targets: tuple[int, ...]
    contacts: tuple[int, ...]
    blocked: frozenset[str]
    mod: Term | None
    faces: str | None


def bonuses(melee: Melee, bout: int) -> tuple[Bonuses, Bonuses]:
    """What the attacker and the defender add to their dice."""
    # Those who fought this target earlier all lost, so only those still to fight are touching it.
    helpers = melee.targets[bout:].count(melee.targets[bout - 1])
    return (
        (OUTNUMBERING.term("outnumbering", helpers), melee.mod),
        (OUTNUMBERING.term("outnumbering", melee.contacts[bout - 1]),),
    )
