import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from projections.json import history as as_data
from projections.terminal import history as as_text


@click.command()
@click.option("--all", "audit", is_flag=True, help="The audit: all that was stored, in order.")
@options.audience
@options.as_json
@pass_log_context
def command(context: LogContext, audit: bool, audience: str, as_json: bool) -> None:
    """List the steps, one a line.

    With --all it is the audit: every write as it happened, marking steps that no longer stand and
    dice that were thrown twice.

    \b
    Example:
      combat history
      combat history --all
    """
    view = context.view(audience)
    if audit:
        output.report(view.audit(), as_text.audit, as_data.audit, as_json)
    else:
        output.report(view.history(), as_text.lines, as_data.data, as_json)
