import click

from cli import options, output
from cli.audience import seen_by
from cli.opening import announce, start
from cli.place import Place, pass_place
from combat_es.language.words import from_shell
from projections.text import dim


@click.command()
@click.argument("name")
@click.argument("settings", metavar="[KEY=VALUE]...", nargs=-1)
@options.if_digest
@options.audience
@options.as_json
@pass_place
def command(
    place: Place,
    name: str,
    settings: tuple[str, ...],
    if_digest: str | None,
    audience: str,
    as_json: bool,
) -> None:
    """Start a fight, and the log if there is none.

    It takes rules=, any option of that system, dice=typed|auto, seed=, session= and
    precedents=yes. With from= it takes an earlier fight's rules and options, and with keep= a side
    as it ended. --if-digest is checked against that fight, or else the current one.

    \b
    Example:
      combat new "The toll bridge" rules=freeform
      combat new "The inn yard" from="The toll bridge" keep=party
    """
    fight = start(place, from_shell(["fight", name, *settings]), if_digest, create=True)
    if as_json:
        output.say_json(seen_by(audience, fight.chronicle).summary())
        return
    announce(fight, audience)
    if not place.is_lent:
        output.say(dim("Next: combat record add NAME side=SIDE ..., or combat play"))
