"""Options that several commands share."""

import click

from cli import output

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


def may_ask(*, wait: bool, as_json: bool, audience: str) -> bool:
    """A question may give a secret away, so what is printed for the players asks nothing."""
    return output.is_interactive() and not (wait or as_json) and audience == "referee"
