import click

from cli import options, output
from cli.opening import announce
from cli.place import Place, pass_place
from combat_es.language.words import from_shell
from projections.text import dim


@click.command()
@click.argument("name")
@click.argument("settings", metavar="[KEY=VALUE]...", nargs=-1)
@options.as_json
@pass_place
def command(place: Place, name: str, settings: tuple[str, ...], as_json: bool) -> None:
    """Start a fight, and the log if there is none.

    It takes rules=, any option of that system, dice=typed|auto, seed=, session= and
    precedents=yes. With from= it takes an earlier fight's rules and options, and with keep= a side
    as it ended.

    \b
    Example:
      combat new "The Altdorf road" rules=freeform
      combat new "The cellar" from="The Altdorf road" keep=party
    """
    fight = place.log(create=True).start(from_shell(["fight", name, *settings]))
    if as_json:
        output.say_json(fight.state)
        return
    announce(fight)
    output.say(dim("Next: combat record add NAME side=SIDE ..., or combat play"))
