"""Lines that `combat run` records again."""

from collections.abc import Iterator

from combat_es import Chronicle
from projections.export import Export, Format


def _whole(export: Export) -> list[Chronicle]:
    return [fight.peek() for fight in export.fights]


def write(export: Export) -> Iterator[bytes]:
    from projections.export.script import script

    yield script(_whole(export)).encode()


def shortfalls(export: Export) -> Iterator[str]:
    from projections.export.script import STILL_WAITING, script

    waits = any(fight.question for fight in export.fights)
    if waits and f"\n{STILL_WAITING}" in script(_whole(export)):
        yield (
            "Only a script's last line can wait, so a waiting step is written as a comment. "
            "Finish it first, or export jsonl."
        )


FORMAT = Format((".fight",), write, is_record=True, shortfalls=shortfalls)
