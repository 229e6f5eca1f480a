"""Making an export of some fights for one viewer."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING
from uuid import UUID

from combat_es import Actor, Damaged, Fight, Forbidden, Progress, Refused, Runs
from combat_es.model.chronicle import StepName
from projections.export import Export, format_named
from projections.secrecy import Seen, for_players, for_referee, has_secrets
from projections.story import Detail
from projections.views.log import Exported

if TYPE_CHECKING:
    from projections.views.chances import Chances


def exported(
    fights: Sequence[Fight],
    viewer: Actor,
    format: str,
    detail: Detail,
    title: str,
    as_messages: bool,
    runs: Runs | None = None,
    progress: Progress | None = None,
    after: StepName | None = None,
) -> Exported:
    chosen = format_named(format)
    if chosen.is_record and not viewer.is_referee:
        raise Forbidden(
            f"A {format} export is the whole record, so it cannot leave secrets out.",
            "Share the story or the replay page: md or html.",
        )
    if as_messages and not chosen.pieces:
        raise Refused(f"{format} cannot be cut into messages.", "Use md, or attach the file.")
    if runs and chosen.is_record:
        raise Refused(f"A {format} export has no place for chances.", "Use html, or a story.")
    if after is not None and (not chosen.pieces or detail == "highlights" or runs):
        raise Refused(
            "Only the story can begin part of the way through.",
            "Use md, txt or bbcode, without highlights or chances.",
        )
    readable, warnings = _readable(fights)
    chances = _chances(readable, viewer, runs, progress, warnings) if runs else {}
    seen = [] if chosen.is_record else [_seen(fight, viewer) for fight in readable]
    start = None if after is None else seen[0].position(after) + 1
    export = Export(seen, readable, title, detail, chances, start)
    messages = chosen.pieces(export) if chosen.pieces and as_messages else None
    return Exported(
        format,
        title or readable[0].name,
        tuple(fight.name for fight in readable),
        chosen.write(export) if messages is None else _with_cut_lines(messages),
        messages,
        (*warnings, *(chosen.shortfalls(export) if chosen.shortfalls else ())),
        viewer.is_referee and any(map(has_secrets, seen)),
    )


def _chances(
    fights: Sequence[Fight],
    viewer: Actor,
    runs: Runs,
    progress: Progress | None,
    warnings: list[str],
) -> "dict[UUID, Chances]":
    """Among several fights, one that cannot be played on only adds to the warnings."""
    from projections.reports.playing_on import chances
    from projections.secrecy.viewpoint import Viewpoint

    found = {}
    for fight in fights:
        try:
            found[fight.id] = chances(Viewpoint(fight, viewer, viewer), runs, progress)
        except Refused as refusal:
            if len(fights) == 1:
                raise
            warnings.append(f'"{fight.name}" has no chances. {refusal.message}')
    return found


def _seen(fight: Fight, viewer: Actor) -> Seen:
    whole = fight.chronicle
    return (
        for_referee(whole)
        if viewer.is_referee
        else for_players(whole, viewer.own_fighters(whole.state))
    )


def _readable(fights: Sequence[Fight]) -> tuple[list[Fight], list[str]]:
    """A damaged fight gives what comes before the damage, and does not hold up the others."""
    readable, lost, warnings = [], [], list[str]()
    for fight in fights:
        try:
            warnings += filter(None, [fight.salvage()])
            readable.append(fight)
        except Damaged as damage:
            lost.append(damage)
            warnings.append(f'{damage.message} "{fight.name}" is left out.')
    if not readable:
        raise lost[0]
    return readable, warnings


def _with_cut_lines(messages: list[str]) -> Iterator[bytes]:
    for number, message in enumerate(messages, 1):
        cut = f"\n----- message {number} of {len(messages)} -----\n\n" if number > 1 else ""
        yield f"{cut}{message}\n".encode()
