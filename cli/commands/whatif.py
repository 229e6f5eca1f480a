import click

from cli import options, output
from cli.changes import takes_changes
from cli.context import LogContext, pass_log_context
from combat_es import Changes
from projections.json import comparison as as_data
from projections.terminal import comparison as as_text
from projections.terminal import sweep
from projections.wording.comparison import warnings


@click.command()
@takes_changes
@options.audience
@options.as_json
@pass_log_context
def command(context: LogContext, changes: Changes, audience: str, as_json: bool) -> None:
    """See how the same dice would have gone with a change.

    Nothing is stored. A CHANGE of OPTION=VALUE holds for the whole fight, and STEP:KEY=VALUE alters
    a die, a choice or a field of an `add` step. Pick out one roll with 4:Kal.defend= or 4:hit.2=.
    `last` may stand for a step. With no change, it tries every other reading of the options that
    the fight has touched.

    \b
    Example:
      combat whatif riposte=margin-under-half
      combat whatif 8:defend=77
      combat whatif --replace 4 "Gertrude aim" --drop 5
    """
    view = context.view(audience)
    if changes:
        output.report(view.whatif(changes), as_text.lines, as_data.data, as_json)
        return
    readings = view.other_readings()
    output.report(readings, sweep.lines, as_data.sweep, as_json)
    output.warn(*() if as_json else warnings(readings.unchanged))
