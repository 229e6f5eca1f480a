"""What a fight from elsewhere must pass before it is stored for good.

Anyone can compute a hash chain, so one that holds does not show that the events make sense.
"""

import os
from collections.abc import Callable

from eventsourcing.persistence import StoredEvent
from msgspec import Struct
from msgspec.structs import replace

from combat_es import installed, limits
from combat_es.errors import Refused
from combat_es.kit.kinds import NAME
from combat_es.kit.system import System
from combat_es.language.words import storable
from combat_es.model import events
from combat_es.model.catalogue import CATALOGUE_ID, Listed
from combat_es.model.chronicle import Chronicle
from combat_es.model.events import FORMAT, Entry, Event
from combat_es.model.fold import Fold
from combat_es.model.lines import FightLine, RulingLine
from combat_es.progress import Progress
from combat_es.store.backend import later_format
from combat_es.store.stream import UNFOLDABLE
from combat_es.transfer.jsonl import Cover, ExportReader, opened
from combat_es.transfer.step_checks import BadStep, StepChecker

ChronicleCheck = Callable[[Chronicle], object]

YEARS = range(1971, 3000)
"""The years that every platform can show in local time."""


class CheckedFight(Struct, frozen=True):
    """A fight from an export that has passed every check. `source` is the export's name."""

    source: str
    listing: Listed
    events: list[StoredEvent]
    steps: int
    digest: str


def read_fights(
    path: str | os.PathLike[str], check: ChronicleCheck | None, progress: Progress | None
) -> list[CheckedFight]:
    """Every fight in an export. Raises `Refused` if any fails our checks, or the caller's."""
    with opened(path) as export:
        fights = [_checked(export, cover, check, progress) for cover in export.covers()]
    if not fights:
        raise Refused(f"{export.name} holds no fights.")
    return fights


def _checked(
    export: ExportReader, cover: Cover, check: ChronicleCheck | None, progress: Progress | None
) -> CheckedFight:
    listing = _listing(export, cover.fight)
    checker = StepChecker(_installed(listing.rules))
    fold, kept, size = Fold(), [], 0
    for stored, entry in export.events(cover):
        size += len(stored.state)
        limits.at_most(limits.FIGHT_BYTES, size, "bytes in one fight")
        done = len(fold.audit)
        _apply(export, fold, entry)
        if fold.book and len(fold.audit) > done:
            try:
                checker.follow(fold.audit[-1], fold.book)
            except BadStep as bad:
                raise export.fault(str(bad)) from bad.__cause__
        match entry.event:
            case events.Declared(line=RulingLine()):
                listing = replace(listing, has_rulings=True)
            case events.RulebookAdopted(book=book) if book.name != listing.rules:
                raise export.fault(
                    "The fight is not played under the rules that it is listed with."
                )
        kept.append(stored)
        if progress:
            progress(len(kept), cover.events)
    if not (fold.is_whole and fold.book):
        raise export.fault("The fight ends in the middle of a step.")
    steps, state = fold.timeline.steps, fold.timeline.state
    limits.at_most(limits.FIGHTERS, len(state.names), "fighters in one fight")
    if check:
        check(Chronicle(listing, fold.book, cover.digest, steps, state, fold.audit))
    return CheckedFight(export.name, listing, kept, len(steps), cover.digest)


def _installed(rules: str) -> System | None:
    try:
        return installed.system(rules)
    except (installed.NotInstalled, installed.BrokenSystem):
        return None


def _listing(export: ExportReader, listing: Listed) -> Listed:
    if listing.id == CATALOGUE_ID:
        raise export.fault("This is not a fight's id.")
    try:
        name = NAME.read("The name", storable(listing.name))
        session = NAME.read("The session's label", storable(listing.session))
    except Refused as refusal:
        raise export.fault(refusal.message) from None
    return replace(listing, name=name, session=session)


def _apply(export: ExportReader, fold: Fold, entry: Entry[Event]) -> None:
    event = entry.event
    if isinstance(event, events.RulebookAdopted) and event.format > FORMAT:
        raise later_format(export.name, event.format)
    if not (entry.at.tzinfo and entry.at.year in YEARS and _is_possible(fold, event)):
        raise export.fault("No fight can hold this event here.")
    try:
        fold.apply(entry)
    except UNFOLDABLE:
        raise export.fault("This event does not follow from those before it.") from None


def _is_possible(fold: Fold, event: Event) -> bool:
    """Whether an event passes the checks that the fold leaves out, to keep loading quick."""
    steps = fold.timeline.steps
    match event:
        case events.Declared(step=number, line=line, staged=staged):
            is_new = number == fold.next_number and (number == 0 or fold.is_whole)
            opens = isinstance(line, FightLine)
            in_range = 0 <= number <= limits.STEPS and opens == (number == 0)
            return fold.book is not None and in_range and (staged or is_new)
        case events.Rolled(sides=sides, faces=faces):
            in_range = 1 <= sides <= limits.FACES and 1 <= len(faces) <= limits.DICE
            return in_range and min(faces) >= 1 and max(faces) <= sides
        case events.Resolved(checks=checks):
            return all(len(c.rolls) == len(c.passed) and 0 <= c.chance <= 1 for c in checks)
        case events.Suspended(question=question) if question.kind == "roll":
            return 1 <= question.sides <= limits.FACES and 1 <= question.count <= limits.DICE
        case events.Amended(keep=keep, order=order):
            numbers = [*(step.number for step in steps[:keep]), *order]
            distinct = len(set(numbers)) == len(numbers)
            return 0 <= keep <= len(steps) and distinct and numbers[:1] == [0]
        case events.Undone() | events.Rewound() | events.Redone():
            return fold.is_whole
        case _:
            return True
