import click

from cli import exchange, options, output
from cli.place import Place, pass_place
from combat_es.language.words import from_shell


@click.command()
@click.argument("values", metavar="[VALUE]...", nargs=-1)
@click.option("--back", is_flag=True, help="Take back the last answer first.")
@options.wait
@options.if_digest
@options.as_json
@pass_place
def command(
    place: Place,
    values: tuple[str, ...],
    back: bool,
    wait: bool,
    if_digest: str | None,
    as_json: bool,
) -> None:
    """Go on with the waiting exchange.

    Give bare values in the order asked, or key=value. The value r has the program roll the die.

    \b
    Example:
      combat answer parry 21
      combat answer damage=7
      combat answer --back
    """
    fight = place.fight_to_write()
    fight.check_digest(if_digest)
    ask = output.is_interactive() and not (wait or as_json)
    step = fight.chronicle.steps[-1]
    with fight.log.journal.batch():
        if back:
            step = fight.back()
        if values or not (back or (ask and step.question)):
            step = fight.answer(from_shell(values), ask=ask)
    exchange.report(fight, step, ask=ask, as_json=as_json)
