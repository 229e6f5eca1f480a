"""The prompt at a terminal: reading what is typed, its history, and keeping an eye on the log."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.utils import is_dumb_terminal

from cli import output, signals
from cli.dialogue import prompt_for
from cli.prompt.completer import TableCompleter, tab_binding
from cli.prompt.session import Session
from cli.prompt.status import status_bar
from cli.prompt.welcome import welcome
from combat_es import LogError
from projections.text import dim

POLL_SECONDS = 0.5
REMEMBERED = 200
MENU_ROWS = 6


class _Overtaken(Exception):
    """Ends a prompt from outside: someone else has recorded, or the program must end."""


class _Lines(History):
    """The fight's own lines are the history, so no other file has to hold them or their secrets."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def load_history_strings(self) -> Iterator[str]:
        fight = self._session.fight
        steps = fight.chronicle.steps[1:][-REMEMBERED:] if fight else ()
        return (step.text for step in reversed(steps) if step.text)

    def store_string(self, string: str) -> None:
        pass

    def append_string(self, string: str) -> None:
        # Dice would only get in the way of the lines.
        if not (self._session.question and len(string.split()) == 1):
            super().append_string(string)


class Terminal:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._prompt: PromptSession[str] = PromptSession(
            history=_Lines(session),
            completer=TableCompleter(session),
            key_bindings=tab_binding(),
            reserve_space_for_menu=MENU_ROWS,
            color_depth=None if output.has_colour(sys.stdout) else ColorDepth.MONOCHROME,
        )

    def run(self) -> None:
        session = self._session
        with suppress(EOFError):
            output.say(dim("Tab completes, `help` explains, and Ctrl-D leaves."))
            if session.fight is None:
                welcome(session)
            while not session.has_left:
                self._turn()
        session.leave()

    def _turn(self) -> None:
        session = self._session
        try:
            try:
                session.catch_up()
            except LogError as error:
                # The connection may come back, and each write says so if it has not.
                output.refuse(error)
            session.pose()
            # A paste may hold several lines.
            for text in [line for line in self._read().splitlines() if line.strip()] or [""]:
                session.pose()
                if not session.take(text) or session.has_left:
                    break
        except _Overtaken:
            pass
        except KeyboardInterrupt:
            if session.question and not self._prompt.default_buffer.text:
                session.put_off()

    def _read(self) -> str:
        fight = self._session.fight
        lacks_field = fight and fight.question and fight.question.kind == "field"
        question = fight.question if fight and lacks_field else self._session.question
        app = self._prompt.app
        app.erase_when_done = False
        message: StyleAndTextTuples = [("bold", prompt_for(question) if question else "> ")]
        if is_dumb_terminal():
            return self._prompt.prompt(message)
        with signals.held() as arrived:

            def start_watching() -> None:
                app.create_background_task(self._watch(arrived))

            status = status_bar(self._session)
            return self._prompt.prompt(message, bottom_toolbar=status, pre_run=start_watching)

    async def _watch(self, arrived: list[int]) -> None:
        """What is half typed was meant for the fight as shown, so news then waits for Enter."""
        app = self._prompt.app
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(LogError):
                if app.is_done:
                    return
                if arrived or (not app.current_buffer.text and self._session.has_news()):
                    app.erase_when_done = True
                    app.exit(exception=_Overtaken())
                    return
