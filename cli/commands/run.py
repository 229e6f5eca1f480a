import click

from cli import options, output, printing
from cli.context import LogContext, pass_log_context
from cli.progress import progress
from combat_es.files import read_text
from projections.json import log as as_data
from projections.terminal import log as as_text


@click.command()
@click.argument("script", type=click.Path(allow_dash=True, readable=False))
@options.encoding
@options.if_digest
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    script: str,
    encoding: str | None,
    if_digest: str | None,
    audience: str,
    as_json: bool,
) -> None:
    """Record a script.

    If any line is refused, none is stored. Lines before the first `fight` line belong to the
    current fight. A SCRIPT of - is standard input.

    \b
    Example:
      combat run fixtures/gertrude.fight
    """
    text = read_text(script, encoding=encoding, warn=output.warn)
    log, source = (
        context.log_view(audience, create=True),
        "standard input" if script == "-" else script,
    )
    with progress("Lines") as update:
        ran = log.run(
            text, source=source, fight=context.fight_name, if_digest=if_digest, progress=update
        )
    output.report(ran, as_text.run, as_data.run, as_json)
    if not as_json and (board := ran.fights[-1].board).question:
        output.say_all(printing.how_to_go_on(context, board))
