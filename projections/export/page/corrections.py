"""The page's list of undos, rewinds and amendments, and the marks that they leave in the story."""

from datetime import UTC

from msgspec import Struct

from projections.secrecy import Seen
from projections.views.amendments import Alteration, AlteredStep, alterations
from projections.views.rerolls import rerolls
from projections.wording.audit import rolled_again, what_was_done

DEEDS = ("reopened", "amended", "undone", "rewound", "redone")


class Correction(Struct, frozen=True):
    """One entry, numbered from 1. Only an amendment has an `alteration`."""

    number: int
    at: str
    by: str
    text: str
    alteration: Alteration | None


class Corrections(Struct, frozen=True):
    """`marks` holds each altered step with its entry's number, by the step that shows it."""

    is_shown: bool
    entries: list[Correction]
    marks: dict[int, list[tuple[int, AlteredStep]]]
    rolled_again: list[str]


def corrections(fight: Seen) -> Corrections:
    """The fight's corrections. A viewer who is given no audit is shown none."""
    amendments = alterations(fight)
    entries = [
        Correction(
            number,
            f"{item.at.astimezone(UTC):%Y-%m-%d %H:%M} UTC",
            item.by,
            what_was_done(item),
            next(amendments) if item.deed == "amended" else None,
        )
        for number, item in enumerate((item for item in fight.audit if item.deed in DEEDS), 1)
    ]
    marks: dict[int, list[tuple[int, AlteredStep]]] = {}
    for entry in entries:
        for step in entry.alteration.steps if entry.alteration else ():
            if step.place is not None:
                marks.setdefault(step.place, []).append((entry.number, step))
    return Corrections(bool(fight.audit), entries, marks, list(map(rolled_again, rerolls(fight))))
