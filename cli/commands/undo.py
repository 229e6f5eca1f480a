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
    """Take back the latest step or amendment.

    Each undo goes further back. Nothing is erased: `redo` reverses it, and the audit keeps both.

    \b
    Example:
      combat undo
      combat undo 3
    """
    result = context.view(audience, to_write=True).undo(count, if_digest=if_digest)
    printing.moved(context, result, as_json=as_json)
