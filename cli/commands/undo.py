import click

from cli import options, travel
from cli.place import Place, pass_place


@click.command()
@click.argument("count", metavar="[N]", type=click.IntRange(min=1), default=1)
@options.if_digest
@options.audience
@options.as_json
@pass_place
def command(place: Place, count: int, if_digest: str | None, audience: str, as_json: bool) -> None:
    """Take back the latest step or amendment.

    Each undo goes further back. Nothing is erased: `redo` reverses it, and the audit keeps both.

    \b
    Example:
      combat undo
      combat undo 3
    """
    fight = place.fight_to_write()
    before = fight.chronicle
    travel.report(
        before, fight, fight.undo(count, if_digest=if_digest), as_json=as_json, audience=audience
    )
