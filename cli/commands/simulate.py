import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from cli.progress import progress
from cli.runs import takes_runs
from combat_es import Runs
from projections.json import simulation as as_data
from projections.terminal import simulation as as_text


@click.command()
@click.option("--at", metavar="STEP", help="From the fight as it stood just after this step.")
@click.option(
    "--with",
    "variants",
    metavar="CHANGE",
    multiple=True,
    help="Add a case for option=value, NAME.field=value or a whole `ruling` line. "
    "Quote several together for one case; lv=4..6 adds one for each number.",
)
@takes_runs()
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    at: str | None,
    variants: tuple[str, ...],
    runs: Runs,
    audience: str,
    as_json: bool,
) -> None:
    """Play the fight to its end many times, and give each side's chance.

    The program rolls every die, and fights by each fighter's tactics= and targets=, or else by the
    system's own. The log is left as it is.

    \b
    Example:
      combat simulate
      combat simulate --at 4 --with fury=off --runs 5000
      combat simulate --with 'ruling "Big shields" parry+=10 if.offhand=shield'
    """
    with progress("Playing the fight on") as update:
        found = context.view(audience).simulate(
            at=at, variants=variants, runs=runs, progress=update
        )
    output.report(found, as_text.lines, as_data.data, as_json)
