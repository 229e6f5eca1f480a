import click

from cli import options, output
from cli.context import LogContext, pass_log_context
from projections import View
from projections.json import history as as_data
from projections.terminal import board, step
from projections.terminal import history as as_text
from projections.text import dim
from projections.views.history import History

BACK = ("b", "p", "k", "\x1b[D", "\x1b[A", "\xe0K", "\xe0H", "\x7f", "\x08")
QUIT = ("q", "\x1b")


@click.command()
@click.option("--from", "first", metavar="STEP", help="Begin with this step.")
@click.option("--to", "last", metavar="STEP", default="last", help="End with this step.")
@click.option("--step", "paged", is_flag=True, help="Page back and forth, with the board.")
@options.audience
@options.as_json
@pass_log_context
def command(
    context: LogContext, first: str | None, last: str, paged: bool, audience: str, as_json: bool
) -> None:
    """Print each step again, with its working.

    \b
    Example:
      combat replay --from 4 --to 8
      combat replay --step
    """
    view = context.view(audience)
    history = view.history(first, last)
    if paged and output.is_interactive() and not as_json:
        _page(view, history)
    else:
        output.report(history, as_text.replay, as_data.data, as_json)


def _page(view: View, history: History) -> None:
    position = 0
    while position < len(history.steps):
        shown = history.steps[position]
        click.clear()
        output.say(*board.lines(view.board(shown.number)), "", *step.lines(shown))
        output.say("", dim("Enter or right: next   b or left: back   q: quit"))
        try:
            key = click.getchar()
        except (EOFError, KeyboardInterrupt):
            return
        if key in QUIT:
            return
        position = max(0, position - 1) if key in BACK else position + 1
