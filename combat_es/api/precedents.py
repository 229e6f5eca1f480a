"""The rulings of a log, as precedents for later fights."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from combat_es.api.stored_fight import StoredFight
from combat_es.api.stored_log import StoredLog
from combat_es.errors import Damaged
from combat_es.model.chronicle import Chronicle
from combat_es.model.data import Value
from combat_es.model.lines import RulingLine
from combat_es.model.step import Step


class Precedent(Struct, frozen=True):
    """A ruling that stands, with the exchange that raised it.

    `options` leaves out housekeeping, such as `dice=auto`, which binds no later fight.
    """

    fight: Chronicle
    ruling: Step
    raised_by: Step | None
    options: dict[str, Value]

    @property
    def is_secret(self) -> bool:
        return self.ruling.line.secret


def precedents(
    log: StoredLog, rules: str | None, view: Callable[[Chronicle], Chronicle] = lambda fight: fight
) -> list[Precedent]:
    """The rulings that stand, oldest first. `view` may hide part of each fight."""
    found = []
    for listing in log.fights():
        if listing.has_rulings and rules in (None, listing.rules):
            # One damaged fight must not keep a new one from starting.
            with suppress(Damaged):
                found += _precedents_of(view(_what_is_left(StoredFight(log, listing.id))))
    return sorted(found, key=lambda each: each.ruling.at.timestamp() if each.ruling.at else 0)


def _what_is_left(fight: StoredFight) -> Chronicle:
    try:
        return fight.chronicle
    except Damaged:
        fight.salvage()
        return fight.chronicle


def _precedents_of(fight: Chronicle) -> list[Precedent]:
    steps = {step.number: step for step in fight.steps}
    housekeeping = {name for name, option in fight.book.options.items() if option.housekeeping}
    found = []
    for step in fight.steps:
        if isinstance(line := step.line, RulingLine):
            options = {name: v for name, v in line.options.items() if name not in housekeeping}
            raised_by = None if line.raised_by is None else steps.get(line.raised_by)
            found += [Precedent(fight, step, raised_by, options)] if options else []
    return found
