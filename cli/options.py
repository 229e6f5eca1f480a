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

encoding = click.option(
    "--encoding", metavar="NAME", help="How the file was saved, such as cp1250, if not in UTF-8."
)

audience = click.option(
    "--for",
    "audience",
    metavar="referee|players|FIGHTER",
    default="referee",
    help="With players, leave out secrets. With a fighter, leave in only that fighter's own.",
)


def may_ask(*, wait: bool, as_json: bool, audience: str) -> bool:
    """Whether to ask at the terminal. A question may tell a secret, so players are not asked."""
    return output.is_interactive() and not (wait or as_json) and audience.lower() == "referee"
