import click

from cli import options, printing
from cli.context import LogContext, pass_log_context


@click.command()
@click.argument("step")
@options.if_digest
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext, step: str, if_digest: str | None, audience: str, as_json: bool
) -> None:
    """Go back to just after STEP, taking back all that follows.

    One `redo` reverses it.

    \b
    Example:
      combat rewind 4
    """
    result = context.view(audience, to_write=True).rewind(step, if_digest=if_digest)
    printing.moved(context, result, as_json=as_json)
