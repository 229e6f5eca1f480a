import click

from cli import options, output
from cli.audience import seen_by
from cli.place import Place, pass_place
from projections import board


@click.command()
@click.option("--at", metavar="STEP", help="As it stood just after this step.")
@options.audience
@options.as_json
@pass_place
def command(place: Place, at: str | None, audience: str, as_json: bool) -> None:
    """Show the board: who is due, wounds and conditions, and what is awaited.

    \b
    Example:
      combat show
      combat show --at 4 --json
    """
    fight = seen_by(audience, place.fight().chronicle)
    if at is not None:
        fight = fight.until(at)
    if as_json:
        output.say_json(fight.summary())
    else:
        output.say_all(board.lines(fight))
