import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from cli.progress import progress
from projections.json import luck as as_data
from projections.terminal import luck as as_text


@click.command()
@click.option("--session", metavar="LABEL", help="Take all the fights of this game session.")
@options.audience
@options.as_json
@pass_log_context
def command(context: LogContext, session: str | None, audience: str, as_json: bool) -> None:
    """Say who had the luck.

    It sets each fighter's dice and tests against what is expected, and lists the least likely
    things that happened and the exchange that fell furthest from its odds.

    \b
    Example:
      combat luck
      combat luck --session "Evening 3"
    """
    with progress("Weighing the exchanges", as_share=True) as update:
        if session is None:
            luck = context.view(audience).luck(progress=update)
        else:
            luck = context.log_view(audience).luck(session, progress=update)
    output.report(luck, as_text.lines, as_data.data, as_json)
