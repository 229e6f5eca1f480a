import click

from cli import options, output
from cli.changes import takes_changes
from cli.context import LogContext, pass_log_context
from cli.progress import progress
from cli.runs import takes_runs
from combat_es import Changes, Runs
from projections import View
from projections.json import comparison as as_data
from projections.terminal import comparison as as_text
from projections.terminal import sweep
from projections.wording.comparison import warnings


@click.command()
@takes_changes
@click.option(
    "--play-out", is_flag=True, help="Roll the missing dice and finish the fight, many times over."
)
@takes_runs(needs="--play-out")
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext, changes: Changes, play_out: bool, runs: Runs, audience: str, as_json: bool
) -> None:
    """See how the same dice would have gone with a change.

    Nothing is stored. A CHANGE of OPTION=VALUE holds for the whole fight, and STEP:KEY=VALUE alters
    a die, a choice or a field of an `add` step. Pick out one roll with 4:Kal.defend= or 4:hit.2=.
    `last` may stand for a step. With no change, it tries every other reading of the options that
    the fight has touched, and with --play-out ranks them by how far they move the result.

    \b
    Example:
      combat whatif riposte=margin-under-half
      combat whatif 8:defend=77 --play-out
      combat whatif --replace 4 "Gertrude aim" --drop 5
    """
    view = context.view(audience)
    if play_out:
        _play_out(view, changes, runs, as_json)
    elif changes:
        output.report(view.whatif(changes), as_text.with_offer, as_data.data, as_json)
    else:
        readings = view.other_readings()
        output.report(readings, sweep.lines, as_data.sweep, as_json)
        output.warn(*() if as_json else warnings(readings.unchanged))


def _play_out(view: View, changes: Changes, runs: Runs, as_json: bool) -> None:
    from projections.json import simulation as as_data
    from projections.terminal import simulation as as_text

    if changes:
        with progress("Playing it out") as update:
            played = view.play_out(changes, runs=runs, progress=update)
        output.report(played, as_text.play_out, as_data.play_out, as_json)
    else:
        with progress("Playing out each reading") as update:
            ranking = view.rank_readings(runs=runs, progress=update)
        output.report(ranking, as_text.ranking, as_data.ranking, as_json)
