"""Taking fights from one log to another, with everything that they hold."""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from combat_es import limits
from combat_es.api.fight import Fight
from combat_es.errors import Refused
from combat_es.model.events import FORMAT
from combat_es.store.chain import digest_of
from combat_es.transfer import jsonl
from combat_es.transfer.import_checks import Arrival, Check, admit

if TYPE_CHECKING:
    from combat_es.api.log import Log
    from combat_es.progress import Progress

Outcome = Literal["added", "extended", "same", "older"]


class Imported(Struct, frozen=True):
    """What became of one fight. The rest is of the file's copy: its name, steps and digest."""

    fight: Fight
    outcome: Outcome
    new_events: int
    sent_as: str
    steps: int
    digest: str


def export_lines(log: "Log", fights: Sequence[Fight]) -> Iterator[bytes]:
    """A `jsonl` export, a line at a time. Of a damaged fight, `salvage` first what you can."""
    listings = log.catalogue.fold.fights
    yield jsonl.line(jsonl.Heading("export", FORMAT, len(fights)))
    for fight in fights:
        yield jsonl.line(jsonl.Cover(listings[fight.id], fight.stream.version, fight.digest))
        for stored in fight.stream.sound_events():
            yield stored.state + b"\n"


def import_fights(
    log: "Log",
    path: str | os.PathLike[str],
    *,
    fight: str | None = None,
    if_digest: str | None = None,
    check: Check | None = None,
    progress: "Progress | None" = None,
) -> list[Imported]:
    """Load a `jsonl` export, all or nothing. `-` is standard input.

    `check` is given each fight before anything is stored, and may refuse it. `if_digest` is about
    the fight named, or else this log's copy of the first fight in the file, or else its last one.
    """
    with jsonl.opened(path) as export:
        arrivals = [admit(export, cover, check, progress) for cover in export.covers()]
    if not arrivals:
        raise Refused(f"{export.name} holds no fights.")

    def attempt() -> list[Imported]:
        listed = log.catalogue.catch_up().fights
        if if_digest is not None:
            first = arrivals[0].listing.id
            guarded = str(first) if fight is None and first in listed else fight
            log.fight(guarded).check_digest(if_digest)
        return [_merge(log, arrival, export.name) for arrival in arrivals]

    return log.retrying(attempt)


def _merge(log: "Log", arrival: Arrival, source: str) -> Imported:
    theirs, events = arrival.listing, arrival.events
    ours = Fight(log, theirs.id)
    # A fight that is already here keeps the name and the session that it has here.
    listing = log.catalogue.fold.fights.get(theirs.id)
    is_new = listing is None
    if listing is None:
        log.enter(listing := replace(theirs, name=_free_name(log, theirs.name)))
    for stored, sent in zip(ours.stream.sound_events(), events, strict=False):
        if stored.state != sent.state:
            raise Refused(
                f'"{listing.name}" has diverged: this log and {source} agree only as far as '
                f"event {stored.originator_version - 1}. Nothing was imported.",
                "To compare the two, import the file into a new log with --log.",
            )
    held = ours.stream.checked().version
    ours.stream.extend(events[held:])
    if len(events) > held and theirs.has_rulings and not listing.has_rulings:
        log.enter(replace(listing, has_rulings=True))
    outcome: Outcome = "extended" if len(events) > held else "same"
    outcome = "added" if is_new else "older" if len(events) < held else outcome
    new_events = max(0, len(events) - held)
    return Imported(ours, outcome, new_events, theirs.name, arrival.steps, digest_of(events[-1]))


def _free_name(log: "Log", name: str) -> str:
    """The name, or if another fight has it, the first of `Name (2)`, `Name (3)`... that is free."""
    free, number = name, 1
    while log.catalogue.is_taken(free):
        number += 1
        suffix = f" ({number})"
        free = name[: limits.NAME_CHARACTERS - len(suffix)].rstrip() + suffix
    return free
