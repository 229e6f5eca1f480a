"""Every stored event, for `combat import`."""

from collections.abc import Iterator

from projections.export import Export, Format


def write(export: Export) -> Iterator[bytes]:
    from combat_es.api.transfer import export_lines

    return export_lines(export.fights[0].log, export.fights)


FORMAT = Format((".jsonl",), write, is_record=True)
