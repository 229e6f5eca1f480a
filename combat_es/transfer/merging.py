"""Adding a checked fight to a log, or bringing the log's copy of it up to date."""

from typing import Literal

from msgspec.structs import replace

from combat_es import limits
from combat_es.errors import Refused
from combat_es.store.catalogue import CatalogueStream
from combat_es.store.stream import Stream
from combat_es.transfer.import_checks import CheckedFight

MergeResult = Literal["added", "extended", "same", "older"]


def merge(catalogue: CatalogueStream, incoming: CheckedFight) -> tuple[MergeResult, int]:
    """Stage the events that the log lacks. Returns what became of the fight, and their count."""
    theirs, events = incoming.listing, incoming.events
    # A fight that is already here keeps the name and the session that it has here.
    ours = catalogue.fold.fights.get(theirs.id)
    listing = ours or replace(theirs, name=_free_name(catalogue, theirs.name))
    stream = Stream(catalogue.unit_of_work, theirs.id, lambda: listing.name, is_new=not ours)
    for stored, sent in zip(stream.sound_events(), events, strict=False):
        if stored.state != sent.state:
            raise Refused(
                f'"{listing.name}" has diverged: this log and {incoming.source} agree only as far '
                f"as event {stored.originator_version - 1}. Nothing was imported.",
                "To compare the two, import the file into a new log.",
            )
    held = stream.checked().version
    missing = events[held:]
    if missing and theirs.has_rulings:
        listing = replace(listing, has_rulings=True)
    if listing != ours:
        catalogue.append(listing)
    stream.extend(missing)
    if missing:
        return "extended" if ours else "added", len(missing)
    return "added" if not ours else "older" if len(events) < held else "same", 0


def _free_name(catalogue: CatalogueStream, name: str) -> str:
    """The name, or if another fight has it, the first of `Name (2)`, `Name (3)`... that is free."""
    free, number = name, 1
    while catalogue.is_taken(free):
        number += 1
        suffix = f" ({number})"
        free = name[: limits.NAME_CHARACTERS - len(suffix)].rstrip() + suffix
    return free
