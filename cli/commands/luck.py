import click

from cli import options, output
from cli.audience import seen_by
from cli.place import Place, pass_place
from cli.progress import progress


@click.command()
@click.option("--session", metavar="LABEL", help="Take all the fights of this game session.")
@options.audience
@options.as_json
@pass_place
def command(place: Place, session: str | None, audience: str, as_json: bool) -> None:
    """Say who had the luck.

    It sets each fighter's dice and tests against what is expected, and lists the least likely
    things that happened and the exchange that fell furthest from its odds.

    \b
    Example:
      combat luck
      combat luck --session "Evening 3"
    """
    from combat_es.api.odds import swings
    from projections import luck_report
    from projections.luck import luck
    from projections.odds_secrets import secrets_ever_in

    fights = [place.fight()] if session is None else place.log().session(session)
    found = luck([seen_by(audience, fight.chronicle) for fight in fights])
    swung = {}
    with progress("Weighing the exchanges. Of the work allowed, done") as update:
        for fight in fights:
            secrets = secrets_ever_in(fight.chronicle) if audience == "players" else None
            swung[fight.name] = swings(fight, progress=update, secrets=secrets)
    if as_json:
        output.say_json(luck_report.data(found, swung))
    else:
        output.say_all(luck_report.lines(found, swung))
