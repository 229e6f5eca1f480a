"""The second screen: a board that keeps up while someone else records."""

import json
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

import click

from cli import output
from cli.context import LogContext
from combat_es import Fight, LogError, Refused
from projections import View
from projections.json import board as as_data
from projections.terminal import board, step
from projections.text import TextLine, width

POLL_SECONDS = 0.25
MOST_STEPS = 5


def follow(context: LogContext, audience: str, *, as_json: bool) -> None:
    """Draw the board again whenever what the audience may see of it has changed."""
    on_screen = sys.stdout.isatty() and not as_json
    shown: object = None
    with suppress(KeyboardInterrupt):
        for view in _changes(context.view(audience), is_named=context.fight_name is not None):
            page = [json.dumps(as_data.data(view.board()))] if as_json else _page(view, on_screen)
            if page == shown:
                continue
            if on_screen:
                click.clear()
            elif shown and not as_json:
                output.say("")
            output.say_all(shown := page)


def _changes(view: View, *, is_named: bool) -> Iterator[View]:
    """The fight now, and again whenever it or the size of the terminal changes."""
    seen = None
    while True:
        now = view.fight.digest, view.fight.listing, shutil.get_terminal_size()
        if now != seen:
            seen = now
            yield view
        time.sleep(POLL_SECONDS)
        if (fight := _current(view.fight, is_named=is_named)) is not view.fight:
            view = View(fight, view.viewer)
        fight.refresh()


def _current(fight: Fight, *, is_named: bool) -> Fight:
    log = fight.log
    try:
        listing = log.listing(str(fight.id) if is_named else None)
    except LogError:
        raise
    except Refused:
        # Every fight has been archived, and the next is yet to start.
        return fight
    return fight if listing.id == fight.id else Fight(log, listing.id)


def _page(view: View, on_screen: bool) -> list[TextLine]:
    """The board, with as many of the latest steps as fit below it."""
    top, size = board.lines(view.board()), shutil.get_terminal_size()
    latest: list[TextLine] = []
    for each in reversed(view.latest(MOST_STEPS if on_screen else 1)):
        # The board already says what is awaited.
        more = step.lines(each)[: -1 if each.step.question else None] + latest
        rows = sum(1 + max(0, width(line) - 1) // size.columns for line in (*top, "", *more))
        if each.number == 0 or (on_screen and rows >= size.lines):
            break
        latest = more
    return [*top, "", *latest] if latest else top
