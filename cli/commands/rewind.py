import click

from cli import options, travel
from cli.place import Place, pass_place


@click.command()
@click.argument("step")
@options.if_digest
@options.audience
@options.as_json
@pass_place
def command(place: Place, step: str, if_digest: str | None, audience: str, as_json: bool) -> None:
    """Go back to just after STEP, taking back all that follows.

    One `redo` reverses it.

    \b
    Example:
      combat rewind 4
    """
    fight = place.fight_to_write()
    before = fight.chronicle
    travel.report(
        before, fight, [fight.rewind(step, if_digest=if_digest)], as_json=as_json, audience=audience
    )
