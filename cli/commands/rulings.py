import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from projections.json import log as as_data
from projections.terminal import log as as_text


@click.command()
@click.argument("system", required=False)
@options.audience
@options.as_json
@pass_log_context
def command(context: LogContext, system: str | None, audience: str, as_json: bool) -> None:
    """List the log's rulings, each with the step that raised it.

    A new fight under the same system adopts them with precedents=yes; the latest on an option wins.

    \b
    Example:
      combat rulings
    """
    found = context.log_view(audience).rulings(system)
    output.report(found, as_text.rulings, as_data.rulings, as_json)
