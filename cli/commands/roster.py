from pathlib import Path

import click

from cli import options, output, printing
from cli.context import LogContext, pass_log_context
from combat_es.files import read_bytes


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option("--only", metavar="NAME", multiple=True, help="Add only this fighter. Repeatable.")
@click.option("--side", metavar="SIDE", help="Put them all on this side.")
@click.option("--count", metavar="N", type=int, help="Add this many of each.")
@options.encoding
@options.wait
@options.if_digest
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    file: str,
    only: tuple[str, ...],
    side: str | None,
    count: int | None,
    encoding: str | None,
    wait: bool,
    if_digest: str | None,
    audience: str,
    as_json: bool,
) -> None:
    """Add the fighters in a file, as one step.

    FILE is a spreadsheet (CSV, xlsx or ods), stat blocks pasted as text, TOML, JSON, a Foundry
    actor, or a BattleScribe catalogue or army list. A FILE of - is standard input.

    A spreadsheet has a row or a column for each fighter. Its headers are name and any fields, short
    (WS) or spelled out (Weapon Skill), and count, like, gear and secret, as `add` takes them.

    \b
    Example:
      combat roster fixtures/rosters/ambush.csv
      combat roster fixtures/rosters/ambush.csv --only Goblin --count 3 --side raiders
    """
    view = context.view(audience, to_write=True)
    ask = options.may_ask(wait=wait, as_json=as_json, audience=audience)
    source = "standard input" if file == "-" else Path(file).name
    result, warnings = view.add_roster(
        read_bytes(file),
        source=source,
        only=only,
        side=side,
        count=count,
        encoding=encoding,
        if_digest=if_digest,
        ask=ask,
    )
    output.warn(*warnings)
    printing.recorded(context, view, result, ask=ask, as_json=as_json)
