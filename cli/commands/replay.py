from collections.abc import Iterator
from itertools import islice

import click

from cli import options, output
from cli.audience import seen_by
from cli.place import Place, pass_place
from combat_es import Chronicle, Refused
from projections import account, board, plain_data
from projections.rounds import with_rounds
from projections.text import Line, dim, strong

BACK = ("b", "p", "k", "\x1b[D", "\x1b[A", "\xe0K", "\xe0H", "\x7f", "\x08")
QUIT = ("q", "\x1b")


@click.command()
@click.option("--from", "first", metavar="STEP", help="Begin with this step.")
@click.option("--to", "last", metavar="STEP", default="last", help="End with this step.")
@click.option("--step", "paged", is_flag=True, help="Page back and forth, with the board.")
@options.audience
@options.as_json
@pass_place
def command(
    place: Place, first: str | None, last: str, paged: bool, audience: str, as_json: bool
) -> None:
    """Print each step again, with its working.

    \b
    Example:
      combat replay --from 4 --to 8
      combat replay --step
    """
    fight = seen_by(audience, place.fight().chronicle)
    span = range(0 if first is None else fight.position(first), fight.position(last) + 1)
    if not span:
        raise Refused(f"Step {first} comes after step {last}.", "Swap --from and --to.")
    if as_json:
        steps = islice(fight.walk(), span.start, span.stop)
        data = [plain_data.step_data(fight.book, state, step) for step, state in steps]
        output.say_json({"fight": fight.listing.name, "steps": data})
    elif paged and output.is_interactive():
        _page(fight, span)
    else:
        output.say_all(_lines(fight, span))


def _lines(fight: Chronicle, span: range) -> Iterator[Line]:
    shown = None
    for round, step, state in islice(with_rounds(fight), span.start, span.stop):
        if round and round != shown:
            shown = round
            yield from ("", strong(f"== Round {round} =="))
        yield from account.lines(account.account(fight.book, state, step))


def _page(fight: Chronicle, span: range) -> None:
    position = span.start
    while position in span:
        then = fight.until(fight.steps[position].number)
        click.clear()
        output.say(*board.lines(then), "")
        output.say_all(account.lines(account.account(then.book, then.state, then.steps[-1])))
        output.say("", dim("Enter or right: next   b or left: back   q: quit"))
        try:
            key = click.getchar()
        except (EOFError, KeyboardInterrupt):
            return
        if key in QUIT:
            return
        position = max(span.start, position - 1) if key in BACK else position + 1
