from pathlib import Path

import click

from cli import exchange, options, output
from cli.place import Place, pass_place
from combat_es.files import read_text


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--encoding", metavar="NAME", help="How the file was saved, such as cp1250, if not in UTF-8."
)
@options.wait
@options.if_digest
@options.audience
@options.as_json
@pass_place
def command(
    place: Place,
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
    fight = place.fight_to_write()
    ask = options.may_ask(wait=wait, as_json=as_json, audience=audience)
    source = "standard input" if file == "-" else Path(file).name
    text = read_text(file, encoding=encoding, warn=output.warn)
    step, warnings = fight.add_roster(text, source=source, if_digest=if_digest, ask=ask)
    for warning in warnings:
        output.warn(warning)
    exchange.report(fight, step, ask=ask, as_json=as_json, audience=audience)
