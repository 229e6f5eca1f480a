"""`combat play`.

`session` acts on what is typed, and `routing` says what kind of thing that is. `terminal` and
`completer` are the screen, and the only users of prompt_toolkit. `welcome` sets up a first fight.
"""

import sys

import click

from cli import output
from cli.place import Place
from cli.prompt.session import Session
from combat_es import limits
from combat_es.files import decoded


def play(root: click.Context, place: Place) -> int:
    """Run until the user leaves, and return the exit status."""
    if not output.is_interactive():
        return _from_pipe(Session(root, place, ask=False))
    from cli.prompt.terminal import Terminal

    Terminal(Session(root, place, ask=True)).run()
    return 0


def _from_pipe(session: Session) -> int:
    """Each line is acted on as it comes. A refusal does not stop the rest, but sets the status."""
    all_went_well = True
    session.catch_up()
    session.pose()
    while sys.stdin and not session.has_left:
        if not (line := sys.stdin.buffer.readline(limits.FILE_BYTES)):
            break
        # A blank line in a file is only spacing, and must not take a default.
        text = decoded(line, "standard input").strip()
        if text and text != "#" and not text.startswith("# "):
            all_went_well &= session.take(text)
            session.pose()
    session.leave()
    return 0 if all_went_well else 1
