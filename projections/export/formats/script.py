"""Lines that `combat run` records again."""

from collections.abc import Iterator

from projections.export import Export, Format


def write(export: Export) -> Iterator[bytes]:
    from projections.script import script

    yield script(export.chronicles).encode()


FORMAT = Format((".fight",), write, is_record=True)
