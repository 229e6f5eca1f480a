"""Rolls that were taken back and made again, which is what a suspicious player looks for."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from combat_es.model.chronicle import Chronicle
from combat_es.model.events import Rolled
from combat_es.model.lines import ActionLine, RollLine
from combat_es.model.state import State
from combat_es.model.step import Step

RESTORING = ("undone", "redone")
"""These bring back old rolls, and nobody throws a die."""


class Reroll(Struct, frozen=True):
    """A roll that was taken back, and the one that was made in its place."""

    who: str
    first: Rolled
    second: Rolled
    amended: bool


def rerolls(fight: Chronicle) -> Iterator[Reroll]:
    """Rolls that left the timeline, where the same fighter's next such roll came out otherwise."""
    names = State()
    taken_back: dict[object, Rolled] = {}
    for item in fight.audit:
        added, removed = _rolls(item.added), _rolls(item.removed)
        for step in item.added:
            names.apply(step)
        kept = added.keys() & removed.keys()
        lost = {place: removed[place] for place in removed if added.get(place) != removed[place]}
        taken_back |= {place[1:]: roll for place, roll in reversed(lost.items())}
        for place, roll in added.items():
            is_new = place not in kept or place in lost
            first = taken_back.pop(place[1:], None) if is_new else None
            if first and first.faces != roll.faces and item.deed not in RESTORING:
                yield Reroll(names.name(roll.who), first, roll, item.deed == "amended")


def _rolls(steps: Iterable[Step]) -> dict[tuple[object, ...], Rolled]:
    """By step, and then by what makes a roll the same: actor, roller, key and scope."""
    rolls: dict[tuple[object, ...], Rolled] = {}
    for step in steps:
        line = step.line
        purpose = (
            line.dice if isinstance(line, RollLine) else isinstance(line, ActionLine) and line.who
        )
        for event in step.happenings:
            if isinstance(event, Rolled):
                place, nth = (step.number, purpose, event.who, event.key, event.scope), 0
                while (*place, nth) in rolls:
                    nth += 1
                rolls[*place, nth] = event
    return rolls
