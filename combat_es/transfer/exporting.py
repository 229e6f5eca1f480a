"""Writing fights out as a `jsonl` export."""

from collections.abc import Iterator, Sequence

from combat_es.model.events import FORMAT
from combat_es.store.catalogue import CatalogueStream
from combat_es.store.stream import Stream
from combat_es.transfer import jsonl


def export_streams(catalogue: CatalogueStream, streams: Sequence[Stream]) -> Iterator[bytes]:
    """The lines of an export. Only one fight at a time is loaded for it."""
    listings = catalogue.fold.fights
    yield jsonl.line(jsonl.Heading("export", FORMAT, len(streams)))
    for stream in streams:
        version, digest = stream.end()
        yield jsonl.line(jsonl.Cover(listings[stream.id], version, digest))
        for stored in stream.sound_events():
            yield stored.state + b"\n"
