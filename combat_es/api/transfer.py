"""Taking fights from one log to another, with everything that they hold."""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from combat_es.api.fight import Fight
from combat_es.api.stored_log import StoredLog
from combat_es.transfer.exporting import export_streams

if TYPE_CHECKING:
    from combat_es.api.log import Log
    from combat_es.progress import Progress
    from combat_es.transfer.import_checks import ChronicleCheck
    from combat_es.transfer.merging import MergeResult


class Imported(Struct, frozen=True):
    """What became of one fight. `sent_as`, `steps` and `digest` describe the file's copy."""

    fight: Fight
    outcome: "MergeResult"
    new_events: int
    sent_as: str
    steps: int
    digest: str


def export_lines(log: StoredLog, fights: Sequence[Fight]) -> Iterator[bytes]:
    """A `jsonl` export, a line at a time. Of a damaged fight, `salvage` first what you can."""
    return export_streams(log.catalogue, [fight.stream for fight in fights])


def import_fights(
    log: "Log",
    path: str | os.PathLike[str],
    *,
    fight: str | None = None,
    if_digest: str | None = None,
    check: "ChronicleCheck | None" = None,
    progress: "Progress | None" = None,
) -> list[Imported]:
    """Load a `jsonl` export, all or nothing. `-` is standard input.

    `check` is given each fight before anything is stored, and may refuse it. `if_digest` is about
    the fight named, or else this log's copy of the first fight in the file, or else its last one.
    """
    # These load the rules engine, which an export should not wait for.
    from combat_es.transfer.import_checks import read_fights
    from combat_es.transfer.merging import merge

    incoming = read_fights(path, check, progress)

    def attempt() -> list[Imported]:
        listed = log.catalogue.catch_up().fights
        if if_digest is not None:
            first = incoming[0].listing.id
            guarded = str(first) if fight is None and first in listed else fight
            log.fight(guarded).check_digest(if_digest)
        imported = []
        for each in incoming:
            outcome, new_events = merge(log.catalogue, each)
            here = Fight(log, each.listing.id)
            imported.append(
                Imported(here, outcome, new_events, each.listing.name, each.steps, each.digest)
            )
        return imported

    return log.retrying(attempt)
