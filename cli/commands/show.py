import click

from cli import options, output
from cli.audience import seen_by
from cli.place import Place, pass_place
from projections import board

OTHER_NAMES = ("board", "list", "status")
"""What newcomers try first."""


@click.command()
@click.option("--at", metavar="STEP", help="As it stood just after this step.")
@click.option("--follow", is_flag=True, help="Keep it up to date, until Ctrl-C.")
@options.audience
@options.as_json
@pass_place
def command(place: Place, at: str | None, follow: bool, audience: str, as_json: bool) -> None:
    """Show the board.

    It has who is due, everyone's wounds and conditions, and any question that is waiting.

    With --follow it is a second screen, which also shows the latest steps. Unless --fight names
    one, it goes on to each new fight. With --json too, each change is one line.

    \b
    Example:
      combat show
      combat show --at 4 --json
      combat show --follow --for players
    """
    if follow:
        if at is not None:
            raise click.UsageError("--follow shows the present, so it cannot go with --at.")
        from cli import following

        following.follow(place, audience, as_json=as_json)
        return
    fight = seen_by(audience, place.fight().chronicle)
    if at is not None:
        fight = fight.until(at)
    if as_json:
        output.say_json(fight.summary())
    else:
        output.say_all(board.lines(fight))
