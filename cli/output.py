"""Printing. Everything passes through here, so users' text never reaches a terminal as codes."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import TextIO, TypeVar

import click
import msgspec

from cli.streams import takes_escape_codes
from combat_es import Refused
from projections.text import Span, TextLine, fitted, render

T = TypeVar("T")

NARROWEST = 20


def is_interactive() -> bool:
    """Whether there is someone to ask."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def has_colour(stream: TextIO) -> bool:
    is_wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return is_wanted and takes_escape_codes(stream)


def _room(stream: TextIO) -> int:
    """How long a line may be, or 0 where there is no limit, as in a pipe."""
    try:
        columns = os.get_terminal_size(stream.fileno()).columns if stream.isatty() else 0
    except (OSError, ValueError):
        return 0
    # Some terminals start a new line as soon as the last column is filled.
    return columns - 1 if columns >= NARROWEST else 0


def say(*lines: TextLine, error: bool = False) -> None:
    say_all(lines, error=error)


def say_all(lines: Iterable[TextLine], *, error: bool = False, hanging: int = 2) -> None:
    """A terminal would cut a long line in the middle of a word, so there it is wrapped."""
    stream = sys.stderr if error else sys.stdout
    colour = has_colour(stream)
    if room := _room(stream):
        lines = (part for line in lines for part in fitted(line, room, hanging))
    text = "".join(f"{render(line, colour=colour)}\n" for line in lines)
    click.echo(text, nl=False, err=error, color=colour)


def say_json(data: object) -> None:
    text = msgspec.json.format(msgspec.json.encode(data)).decode()
    if not text.isascii() or "\x7f" in text:
        # Escapes read the same in every terminal and pipe.
        import json

        text = json.dumps(json.loads(text), indent=2).replace("\x7f", "\\u007f")
    click.echo(text)


def report(
    view: T,
    as_text: Callable[[T], Iterable[TextLine]],
    as_data: Callable[[T], object],
    as_json: bool,
) -> None:
    """Print a view with one of its two renderers."""
    if as_json:
        say_json(as_data(view))
    else:
        say_all(as_text(view))


def refuse(refused: Refused) -> None:
    from projections.terminal import refusal

    say_all(refusal.lines(refused), error=True)


def fault(error: Exception, hint: str) -> None:
    """Report that something went wrong in the program itself."""
    from projections.terminal.refusal import without_passwords

    what = without_passwords(f"{type(error).__name__}: {error}")
    say([Span("Internal error: ", "bad"), what], hint, error=True)


def warn(*messages: str) -> None:
    say_all(([Span("Warning: ", "warn"), message] for message in messages), error=True)
