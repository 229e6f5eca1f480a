from functools import partial

import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from cli.progress import progress
from combat_es.language.words import from_shell
from projections.json import odds as as_data
from projections.terminal import odds as as_text


@click.command()
@click.argument("words", metavar="[LINE...]", nargs=-1)
@click.option("--at", metavar="STEP", help="From the fight as it stood just after this step.")
@click.option(
    "--with",
    "variants",
    metavar="CHANGE",
    multiple=True,
    help="Add a column for option=value, NAME.field=value or STEP:key=value. "
    "Quote several together for one column; lv=4..6 adds one for each number.",
)
@click.option("--fields", is_flag=True, help="List every field that can change, value by value.")
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    words: tuple[str, ...],
    at: str | None,
    variants: tuple[str, ...],
    fields: bool,
    audience: str,
    as_json: bool,
) -> None:
    """Work out a line's chances before it is played.

    Dice and choices on the line are taken as given, and open choices are compared. With no line,
    it gives the chances of the exchange that is waiting. The log is left as it is.

    \b
    Example:
      combat odds Sergeant charge Gertrude
      combat odds Sergeant charge Gertrude hit=48 --at 7
      combat odds Templars attack Mutants bouts=3 --with melee=figure --with Mutants.lv=4..6
    """
    line = from_shell(words) if words else None
    with progress("Working out the odds", as_share=True) as update:
        odds = context.view(audience).odds(line, at=at, variants=variants, progress=update)
    output.report(odds, partial(as_text.lines, every_field=fields), as_data.data, as_json)
