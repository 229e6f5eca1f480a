import click

from cli import options, printing
from cli.context import LogContext, pass_log_context
from combat_es.language.words import from_shell
from projections.views.writes import Recorded


@click.command()
@click.argument("values", metavar="[VALUE]...", nargs=-1)
@click.option("--back", is_flag=True, help="Take back the last answer first.")
@options.wait
@options.if_digest
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext,
    values: tuple[str, ...],
    back: bool,
    wait: bool,
    if_digest: str | None,
    audience: str,
    as_json: bool,
) -> None:
    """Go on with the waiting exchange.

    Values go to the questions in turn, unless they are written KEY=VALUE. As at the prompt, r
    auto-rolls a die, back takes back an answer, and later leaves the rest waiting. A modifier, or
    an argument that is the referee's to judge, is added to the waiting line.

    \b
    Example:
      combat answer parry 21
      combat answer damage=7
      combat answer unaware=yes
      combat answer back
    """
    view = context.view(audience, to_write=True)
    view.fight.check_digest(if_digest)
    words, is_waiting = list(values), view.fight.question is not None
    if words and words[0].lower() == "back":
        back, words = True, words[1:]
    if is_put_off := bool(is_waiting and words and words[-1].lower() == "later"):
        words.pop()
    ask = options.may_ask(wait=wait or is_put_off, as_json=as_json, audience=audience)
    waiting = view.latest()[-1] if view.seen.question else None
    with view.fight.log.batch():
        result = view.back() if back else Recorded(waiting, None, view.board())
        if words or not (back or is_put_off or (ask and is_waiting)):
            result = view.answer(from_shell(words), ask=ask or is_put_off)
    # With nothing to add, it is a reminder, and the whole step is told.
    earlier = waiting if words or back else None
    printing.recorded(context, view, result, ask=ask, as_json=as_json, earlier=earlier)
