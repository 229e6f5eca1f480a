import click

from cli import exchange, options
from cli.place import Place, pass_place
from combat_es.language.words import from_shell


@click.command()
@click.argument("values", metavar="[VALUE]...", nargs=-1)
@click.option("--back", is_flag=True, help="Take back the last answer first.")
@options.wait
@options.if_digest
@options.audience
@options.as_json
@pass_place
def command(
    place: Place,
    values: tuple[str, ...],
    back: bool,
    wait: bool,
    if_digest: str | None,
    audience: str,
    as_json: bool,
) -> None:
    """Go on with the waiting exchange.

    Values go to the questions in turn, unless they are written KEY=VALUE. As at the prompt, r
    auto-rolls a die, back takes back an answer, and later leaves the rest waiting.

    \b
    Example:
      combat answer parry 21
      combat answer damage=7
      combat answer back
    """
    fight = place.fight_to_write()
    fight.check_digest(if_digest)
    words = list(values)
    if words and words[0].lower() == "back":
        back, words = True, words[1:]
    if is_put_off := bool(fight.question and words and words[-1].lower() == "later"):
        words.pop()
    ask = options.may_ask(wait=wait or is_put_off, as_json=as_json, audience=audience)
    # With nothing to add, it is a reminder, and the whole step is told.
    earlier = exchange.as_it_waits(fight, audience) if words or back else None
    step = fight.chronicle.steps[-1]
    with fight.log.unit_of_work.batch():
        if back:
            step = fight.back()
        if words or not (back or is_put_off or (ask and step.question)):
            step = fight.answer(from_shell(words), ask=ask or is_put_off)
    exchange.report(fight, step, ask=ask, as_json=as_json, audience=audience, earlier=earlier)
