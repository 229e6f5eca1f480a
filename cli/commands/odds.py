import click

from cli import options, output
from cli.place import Place, pass_place
from cli.progress import progress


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
@pass_place
def command(
    place: Place,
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
    from combat_es.api.odds import odds
    from combat_es.language.words import from_shell
    from projections import odds as report

    fight = place.fight()
    secrets = None
    if audience == "players":
        from projections.odds_secrets import secrets_in

        secrets = secrets_in(fight.chronicle.until("last" if at is None else at))
    with progress("Working out the odds. Of the work allowed, done") as update:
        line = from_shell(words) if words else None
        found = odds(fight, line, at=at, variants=variants, progress=update, secrets=secrets)
    if as_json:
        output.say_json(report.data(found))
    else:
        output.say_all(report.lines(found, every_field=fields))
