import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from cli.progress import progress
from projections.json import verification as as_data
from projections.terminal import verification as as_text


@click.command()
@click.option("--digest", metavar="DIGEST", help="Check that the chain passes through this digest.")
@options.audience
@options.as_json
@pass_log_context
def command(context: LogContext, digest: str | None, audience: str, as_json: bool) -> None:
    """Check a fight against its hash chain and today's rules.

    A broken chain means that the log was altered or damaged. Drift means only that a rule has been
    corrected since. A fight is stale if it kept a fighter whom an amendment has since changed. It
    also lists rolls that were taken back and made again. The exit status is 1 if a check fails.

    \b
    Example:
      combat verify
      combat verify --digest 81ae8adb1597
    """
    with progress("Steps") as update:
        found = context.view(audience).verify(digest, progress=update)
    output.report(found, as_text.lines, as_data.data, as_json)
    if not found.ok:
        raise click.exceptions.Exit(1)
