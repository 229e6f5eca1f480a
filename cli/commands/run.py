import click

from cli import options, output
from cli.exchange import what_next
from cli.opening import unadopted_precedents
from cli.place import Place, pass_place
from cli.progress import progress
from combat_es.files import read_text
from projections import board
from projections.text import counted


@click.command()
@click.argument("script", type=click.Path(allow_dash=True, readable=False))
@options.if_digest
@options.as_json
@pass_place
def command(place: Place, script: str, if_digest: str | None, as_json: bool) -> None:
    """Record a file of lines, all or nothing.

    It may hold several fights, or go on with the current one. A SCRIPT of - is standard input.

    \b
    Example:
      combat run fixtures/gertrude.fight
    """
    text = read_text(script)
    source = "standard input" if script == "-" else script
    with progress("Lines") as update:
        ran = place.log(create=True).run(
            text, source=source, fight=place.fight_name, if_digest=if_digest, progress=update
        )
    if as_json:
        done = [{**each.fight.state, "recorded": each.steps, "checks": each.checks} for each in ran]
        output.say_json({"fights": done})
        return
    for each in ran:
        checks = f", and {counted(each.checks, 'check')} held" if each.checks else ""
        output.say(f'Recorded {counted(len(each.steps), "step")} in "{each.fight.name}"{checks}.')
    last = ran[-1].fight
    if 0 in ran[-1].steps:
        output.say_all(unadopted_precedents(last))
    output.say(
        "", *board.lines(last.chronicle), *(what_next(last.chronicle) if last.question else [])
    )
