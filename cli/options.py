"""Options that several commands share."""

import click

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for other programs.")

if_digest = click.option(
    "--if-digest", metavar="DIGEST", help="Refuse if the fight no longer stands at this digest."
)

wait = click.option(
    "--wait", is_flag=True, help="Ask for nothing: leave the exchange waiting for `answer`."
)

audience = click.option(
    "--for",
    "audience",
    type=click.Choice(["referee", "players"], case_sensitive=False),
    default="referee",
    help="With players, leave out secrets and whatever would give them away.",
)
