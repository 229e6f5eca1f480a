"""Lines that `combat run` records again."""

from collections.abc import Iterator

from projections.export import Export, Format


def write(export: Export) -> Iterator[bytes]:
    from projections.script import script

    yield script(export.chronicles).encode()


def shortfalls(export: Export) -> Iterator[str]:
    from projections.script import STILL_WAITING, script

    waits = any(fight.question for fight in export.chronicles)
    if waits and f"\n{STILL_WAITING}" in script(export.chronicles):
        yield (
            "Only a script's last line can wait, so a waiting step is written as a comment. "
            "Finish it first, or export jsonl."
        )


FORMAT = Format((".fight",), write, is_record=True, shortfalls=shortfalls)
