import click

from cli import options, output
from cli.audience import seen_by
from cli.exchange import what_next
from cli.opening import unadopted_precedents
from cli.place import Place, pass_place
from cli.progress import progress
from combat_es.files import read_text
from projections import board
from projections.text import counted


@click.command()
@click.argument("script", type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--encoding", metavar="NAME", help="How the file was saved, such as cp1250, if not in UTF-8."
)
@options.if_digest
@options.audience
@options.as_json
@pass_place
def command(
    place: Place,
    script: str,
    encoding: str | None,
    if_digest: str | None,
    audience: str,
    as_json: bool,
) -> None:
    """Record a script.

    If any line is refused, none is stored. Lines before the first `fight` line belong to the
    current fight. A SCRIPT of - is standard input.

    \b
    Example:
      combat run fixtures/gertrude.fight
    """
    text = read_text(script, encoding=encoding, warn=output.warn)
    source = "standard input" if script == "-" else script
    with progress("Lines") as update:
        ran = place.log(create=True).run(
            text, source=source, fight=place.fight_name, if_digest=if_digest, progress=update
        )
    seen = [seen_by(audience, each.fight.chronicle) for each in ran]
    shown = ({step.number for step in fight.steps} for fight in seen)
    steps = [[n for n in each.steps if n in some] for each, some in zip(ran, shown, strict=True)]
    if as_json:
        done = [
            {**fight.summary(), "recorded": numbers, "checks": each.checks}
            for each, fight, numbers in zip(ran, seen, steps, strict=True)
        ]
        output.say_json({"fights": done})
        return
    for each, numbers in zip(ran, steps, strict=True):
        checks = f", and {counted(each.checks, 'check')} held" if each.checks else ""
        output.say(f'Recorded {counted(len(numbers), "step")} in "{each.fight.name}"{checks}.')
    if 0 in ran[-1].steps:
        output.say_all(unadopted_precedents(ran[-1].fight, audience))
    last = seen[-1]
    output.say("", *board.lines(last), *(what_next(last) if last.question else []))
