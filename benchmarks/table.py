"""The prompt: a line must cost as little late in a long fight as early in it."""

import io
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

import click

from benchmarks.logs import fight_of
from benchmarks.measure import Result, Run, ratio
from cli.context import LogContext
from cli.main import combat
from cli.prompt.session import Session
from cli.prompt.status import status_bar

ROUNDS = 200

SETTING = (
    "add Champion like=sellsword side=blue initiative=1",
    "add Dummy like=brute side=red w=100000 initiative=1",
)
EXCHANGE = ("Champion attack Dummy force=timing", "31", "7")


def run(folder: Path) -> Iterator[Result]:
    with ExitStack() as stack, redirect_stdout(io.StringIO()):
        long, short = (_sitting(steps, folder, stack) for steps in (2_000, 200))

        def take_back() -> None:
            """So that each fight stays the length that it is timed at."""
            for session in (long, short):
                assert session.fight
                if session.fight.chronicle.steps[-1].text == EXCHANGE[0]:
                    session.take("undo")

        name = "play: an attack and its two dice, at 2,000 steps against 200"
        result = ratio(name, _exchange(long), _exchange(short), 1.5, ROUNDS, take_back)
    yield result


def _sitting(steps: int, folder: Path, stack: ExitStack) -> Session:
    place = LogContext()
    place.location = str(shutil.copy(fight_of(steps, folder), folder / f"play-{steps}.db"))
    stack.callback(place.close)
    session = Session(click.Context(combat), place, ask=True)
    for line in SETTING:
        _type(session, line)
    return session


def _exchange(session: Session) -> Run:
    return lambda: [_type(session, text) for text in EXCHANGE]


def _type(session: Session, text: str) -> None:
    """All that the prompt does for one line, short of drawing it."""
    session.catch_up()
    session.pose()
    status_bar(session)
    assert session.take(text), text
