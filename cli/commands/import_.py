from typing import TYPE_CHECKING

import click

from cli import options, output
from cli.place import Place, pass_place
from cli.progress import progress
from combat_es import Chronicle, Refused
from projections.board import SHORT_DIGEST
from projections.text import counted, render

if TYPE_CHECKING:
    from combat_es.api.transfer import Imported


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@options.if_digest
@options.as_json
@pass_place
def command(place: Place, file: str, if_digest: str | None, as_json: bool) -> None:
    """Load a jsonl export, whole: with its undone steps, its redo and its digests.

    If the log has the start of a fight, the rest is added; if the two disagree, it is refused.
    If anything is refused, nothing is stored. A FILE of - is standard input.

    \b
    Example:
      combat export --all --format jsonl -o campaign.jsonl
      combat --log other.db import campaign.jsonl
    """
    from combat_es.api.transfer import import_fights

    with progress("Events") as update:
        imported = import_fights(
            place.log(create=True),
            file,
            fight=place.fight_name,
            if_digest=if_digest,
            check=_check_it_can_be_shown,
            progress=update,
        )
    if as_json:
        output.say_json({"fights": [_data(each) for each in imported]})
    else:
        output.say_all(map(_told, imported))


def _check_it_can_be_shown(fight: Chronicle) -> None:
    """Nothing can be taken out of a log again, so a fight is tried out before it goes in."""
    from combat_es.transfer.jsonl import AGAIN
    from projections import account, board, history, plain_data

    try:
        with progress("Steps") as update:
            for done, (step, state) in enumerate(fight.walk()):
                update(done, len(fight.steps))
                plain_data.step_data(fight.book, state, step)
                for line in account.lines(account.account(fight.book, state, step)):
                    render(line)
        fight.summary()
        for line in (*board.lines(fight), *history.audit(fight)):
            render(line)
    except Exception as error:
        raise Refused(
            f'"{fight.listing.name}" holds events that cannot be shown, so nothing was imported.',
            AGAIN,
        ) from error


def _told(each: "Imported") -> str:
    name = each.fight.name
    size = f"{counted(each.steps, 'step')}, digest {each.digest[:SHORT_DIGEST]}"
    match each.outcome:
        case "added" if name != each.sent_as:
            return f'Imported "{each.sent_as}" as "{name}", since another fight has that name.'
        case "added":
            return f'Imported "{name}": {size}.'
        case "extended":
            return f'Brought "{name}" up to date: {size}.'
        case "same":
            return f'"{name}" is already here.'
        case "older":
            return f'"{name}" is already here, and has gone further than the file.'


def _data(each: "Imported") -> dict[str, object]:
    return {
        "fight": each.fight.name,
        "id": str(each.fight.id),
        "outcome": each.outcome,
        "new_events": each.new_events,
        "digest": each.digest,
    }
