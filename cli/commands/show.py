import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from projections.json import board as as_data
from projections.terminal import board as as_text

OTHER_NAMES = ("board", "list", "status")
"""What newcomers try first."""


@click.command()
@click.option("--at", metavar="STEP", help="As it stood just after this step.")
@click.option("--follow", is_flag=True, help="Keep it up to date, until Ctrl-C.")
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext, at: str | None, follow: bool, audience: str, as_json: bool
) -> None:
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
    if follow and at is not None:
        raise click.UsageError("--follow shows the present, so it cannot go with --at.")
    if follow:
        from cli import following

        following.follow(context, audience, as_json=as_json)
    else:
        output.report(context.view(audience).board(at), as_text.lines, as_data.data, as_json)
