"""The second screen: a board that keeps up while someone else records."""

import json
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

import click

from cli import output
from cli.audience import seen_by
from cli.place import Place
from combat_es import Chronicle, Fight, LogError, Refused
from projections import account, board
from projections.text import Line, width

POLL_SECONDS = 0.25
MOST_STEPS = 5


def follow(place: Place, audience: str, *, as_json: bool) -> None:
    """Draw the board again whenever what the audience may see of it has changed."""
    on_screen = sys.stdout.isatty() and not as_json
    shown: object = None
    with suppress(KeyboardInterrupt):
        for chronicle in _changes(place):
            fight = seen_by(audience, chronicle)
            page = [json.dumps(fight.summary())] if as_json else _page(fight, on_screen)
            if page == shown:
                continue
            if on_screen:
                click.clear()
            elif shown and not as_json:
                output.say("")
            output.say_all(shown := page)


def _changes(place: Place) -> Iterator[Chronicle]:
    """The fight now, and again whenever it or the size of the terminal changes."""
    fight, seen = place.fight(), None
    while True:
        now = fight.digest, fight.listing, shutil.get_terminal_size()
        if now != seen:
            seen = now
            yield fight.chronicle
        time.sleep(POLL_SECONDS)
        fight = _current(fight, is_named=place.fight_name is not None)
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


def _page(fight: Chronicle, on_screen: bool) -> list[Line]:
    """The board, with as many of the latest steps as fit below it."""
    top = board.lines(fight)
    size = shutil.get_terminal_size()
    state = fight.state.copy()
    latest: list[Line] = []
    for step in reversed(fight.steps[1:][-(MOST_STEPS if on_screen else 1) :]):
        told = account.account(fight.book, state, step)
        # The board already says what is awaited.
        more = account.lines(told)[: -1 if told.waiting else None] + latest
        rows = sum(1 + max(0, width(line) - 1) // size.columns for line in (*top, "", *more))
        if on_screen and rows >= size.lines:
            break
        latest = more
        state.revert(step)
    return [*top, "", *latest] if latest else top
