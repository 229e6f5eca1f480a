from pathlib import Path

import click

from cli import options, output, printing
from cli.context import LogContext, pass_log_context
from combat_es.files import read_text


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@options.encoding
@options.wait
@options.if_digest
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    file: str,
    encoding: str | None,
    wait: bool,
    if_digest: str | None,
    audience: str,
    as_json: bool,
) -> None:
    """Add the fighters in a CSV or TOML file, as one step.

    CSV has a row for each fighter, under the headers name and any fields, short (WS) or spelled out
    (Weapon Skill). TOML has a table for each. Both take count, like and secret, as `add` does. A
    FILE of - is standard input.

    \b
    Example:
      combat roster fixtures/rosters/ambush.csv
    """
    view = context.view(audience, to_write=True)
    ask = options.may_ask(wait=wait, as_json=as_json, audience=audience)
    text = read_text(file, encoding=encoding, warn=output.warn)
    source = "standard input" if file == "-" else Path(file).name
    result, warnings = view.add_roster(text, source=source, if_digest=if_digest, ask=ask)
    output.warn(*warnings)
    printing.recorded(context, view, result, ask=ask, as_json=as_json)
