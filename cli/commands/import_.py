import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from cli.progress import progress
from projections.json import log as as_data
from projections.terminal import log as as_text


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@options.if_digest
@options.as_json
@pass_log_context
def command(context: LogContext, file: str, if_digest: str | None, as_json: bool) -> None:
    """Load a jsonl export, whole: with its undone steps, its redo and its digests.

    If the log has the start of a fight, the rest is added; if the two disagree, it is refused.
    If anything is refused, nothing is stored. A FILE of - is standard input.

    \b
    Example:
      combat export --all --format jsonl -o campaign.jsonl
      combat --log other.db import campaign.jsonl
    """
    log = context.log_view(create=True)
    with progress("Events") as update:
        found = log.import_fights(
            file, fight=context.fight_name, if_digest=if_digest, progress=update
        )
    output.report(found, as_text.imported, as_data.imported, as_json)
