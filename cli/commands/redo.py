import click

from cli import options, printing
from cli.context import LogContext, pass_log_context


@click.command()
@click.argument("count", metavar="[N]", type=click.IntRange(min=1), default=1)
@options.if_digest
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext, count: int, if_digest: str | None, audience: str, as_json: bool
) -> None:
    """Reverse an undo, or a whole rewind.

    It works until something new is recorded.

    \b
    Example:
      combat redo
    """
    result = context.view(audience, to_write=True).redo(count, if_digest=if_digest)
    printing.moved(context, result, as_json=as_json)
