"""Taking fights from one log to another, with everything that they hold."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from combat_es.api.fight import Fight
from combat_es.model.events import FORMAT
from combat_es.store import jsonl

if TYPE_CHECKING:
    from combat_es.api.log import Log


def export_lines(log: "Log", fights: Sequence[Fight]) -> Iterator[bytes]:
    """A `jsonl` export, a line at a time. Of a damaged fight, `salvage` first what you can."""
    listings = log.catalogue.fold.fights
    yield jsonl.line(jsonl.Heading("export", FORMAT, len(fights)))
    for fight in fights:
        yield jsonl.line(jsonl.Cover(listings[fight.id], fight.stream.version, fight.digest))
        for stored in fight.stream.sound_events():
            yield stored.state + b"\n"
