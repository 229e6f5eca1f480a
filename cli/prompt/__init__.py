"""`combat play`.

`session` acts on what is typed, and `routing` says what kind of thing that is. `terminal`,
`status` and `completer` are the screen, and `welcome` sets up a first fight. Only those four import
prompt_toolkit.
"""

import click

from cli import output
from cli.context import LogContext
from cli.prompt.session import Session
from combat_es.files import incoming_lines


def play(root: click.Context, context: LogContext) -> int:
    """Run until the user leaves, and return the exit status."""
    if not output.is_interactive():
        return _from_pipe(Session(root, context, ask=False))
    from cli.prompt.terminal import Terminal

    Terminal(Session(root, context, ask=True)).run()
    return 0


def _from_pipe(session: Session) -> int:
    """Each line is acted on as it comes. A refusal does not stop the rest, but sets the status."""
    all_went_well = True
    session.catch_up()
    session.pose()
    for line in incoming_lines(output.warn):
        # A blank line in a file is only spacing, and must not take a default.
        if (text := line.strip()) and text.split()[0] != "#":
            all_went_well &= session.take(text)
            if session.has_left:
                break
            session.pose()
    session.leave()
    return 0 if all_went_well else 1
