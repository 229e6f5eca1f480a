"""The rulings of a log, as precedents for later fights."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from msgspec import Struct

from combat_es.api.stored_fight import StoredFight
from combat_es.api.stored_log import StoredLog
from combat_es.errors import Damaged
from combat_es.model.chronicle import Chronicle
from combat_es.model.data import Value
from combat_es.model.lines import FightLine, RulingLine
from combat_es.model.modifiers import HouseRule
from combat_es.model.step import Step
from combat_es.spelling import folded


class Precedent(Struct, frozen=True):
    """A ruling that stands, with the exchange that raised it.

    Attributes:
        options: Those that it set, less housekeeping such as `dice=auto`.
        rule: Its words and modifiers, if it has any. With `off` it withdrew that rule.
    """

    fight: Chronicle
    ruling: Step
    raised_by: Step | None
    options: dict[str, Value]
    rule: HouseRule | None = None
    off: bool = False

    @property
    def is_secret(self) -> bool:
        return isinstance(self.ruling.line, RulingLine) and self.ruling.line.secret


def precedents(
    log: StoredLog, rules: str | None, view: Callable[[Chronicle], Chronicle] = lambda fight: fight
) -> list[Precedent]:
    """The rulings that stand, oldest first. `view` may hide part of each fight."""
    found: list[Precedent] = []
    for listing in log.fights():
        if listing.has_rulings and rules in (None, listing.rules):
            # One damaged fight must not keep a new one from starting.
            with suppress(Damaged):
                found += precedents_of(view(_what_is_left(StoredFight(log, listing.id))))
    found.sort(key=lambda each: each.ruling.at.timestamp() if each.ruling.at else 0)
    return list(_without_adoptions(found))


def rules_in_force(found: Iterable[Precedent]) -> dict[str, Precedent]:
    """The open rulings in words that none has since withdrawn, by their words in lower case."""
    latest = {folded(each.rule.text): each for each in found if each.rule and not each.is_secret}
    return {words: each for words, each in latest.items() if not each.off}


def precedents_of(fight: Chronicle) -> Iterator[Precedent]:
    """One fight's rulings, beginning with those that were in force from its start."""
    steps = {step.number: step for step in fight.steps}
    housekeeping = {name for name, option in fight.book.options.items() if option.housekeeping}
    for step in fight.steps:
        if isinstance(line := step.line, FightLine):
            yield from (Precedent(fight, step, None, {}, rule) for rule in line.rulings)
        elif isinstance(line, RulingLine):
            options = {name: v for name, v in line.options.items() if name not in housekeeping}
            raised_by = None if line.raised_by is None else steps.get(line.raised_by)
            if options or line.rule:
                yield Precedent(fight, step, raised_by, options, line.rule, line.off)


def _without_adoptions(found: Iterable[Precedent]) -> Iterator[Precedent]:
    """A fight that began with an earlier fight's rule did not make that ruling again."""
    made: list[tuple[str, HouseRule | None]] = []
    for each in found:
        if each.ruling.number or (each.fight.book.name, each.rule) not in made:
            made.append((each.fight.book.name, each.rule))
            yield each


def _what_is_left(fight: StoredFight) -> Chronicle:
    try:
        return fight.chronicle
    except Damaged:
        fight.salvage()
        return fight.chronicle
