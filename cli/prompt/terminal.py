"""The prompt at a terminal: its status bar, its history, and keeping an eye on the log."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.output import ColorDepth

from cli import output
from cli.exchange import help_with, prompt_for
from cli.prompt.completer import TableCompleter
from cli.prompt.session import Session
from cli.prompt.welcome import welcome
from combat_es import LogError
from combat_es.language.words import quote
from projections import board, working
from projections.text import dim, printable

POLL_SECONDS = 0.5
REMEMBERED = 200
MENU_ROWS = 6


class _News(Exception):
    """Ends a prompt at which nothing was being typed, because someone else has recorded."""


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
            reserve_space_for_menu=MENU_ROWS,
            color_depth=None if output.has_colour(sys.stdout) else ColorDepth.MONOCHROME,
        )

    def run(self) -> None:
        session = self._session
        with suppress(EOFError):
            if session.fight is None:
                welcome(session)
            output.say(dim("Tab completes, `help` explains, and Ctrl-D leaves."))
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
            for text in self._read().splitlines() or [""]:
                session.pose()
                if not session.take(text) or session.has_left:
                    break
        except _News:
            pass
        except KeyboardInterrupt:
            if session.question and not self._prompt.default_buffer.text:
                session.put_off()

    def _read(self) -> str:
        question = self._session.question
        app = self._prompt.app
        app.erase_when_done = False
        return self._prompt.prompt(
            [("bold", prompt_for(question) if question else "> ")],
            bottom_toolbar=self._status(),
            default=self._missing_field(),
            pre_run=self._start_watching,
        )

    def _start_watching(self) -> None:
        self._prompt.app.create_background_task(self._watch())

    async def _watch(self) -> None:
        """What is half typed was meant for the fight as shown, so news then waits for Enter."""
        app = self._prompt.app
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(LogError):
                if not (app.is_done or app.current_buffer.text) and self._session.has_news():
                    app.erase_when_done = True
                    app.exit(exception=_News())
                    return

    def _status(self) -> StyleAndTextTuples:
        fight = self._session.fight
        if fight is None:
            return [("", ' No fight yet. Start one with: fight "The road" rules=SYSTEM')]
        chronicle = fight.chronicle
        book, state = chronicle.book, chronicle.state
        status = board.status(book, state) or fight.name
        if question := self._session.question:
            hint = help_with(question)
        elif chronicle.question:
            hint = f"Waiting: {working.asked(book, state, chronicle.question)}"
        else:
            hint = _standing(board.board(book, state)) or self._first_steps()
        return [("bold", printable(f" {status}")), ("", "\n" + printable(f" {hint}"))]

    def _first_steps(self) -> str:
        fight = self._session.fight
        assert fight
        chronicle = fight.chronicle
        if not chronicle.state.names:
            return "Next: add NAME side=SIDE ..., or roster FILE"
        may_start = "start" in chronicle.book.actions and not chronicle.state.round
        return "Next: add more fighters, or start" if may_start else "FIGHTER ACTION [TARGET]"

    def _missing_field(self) -> str:
        """The start of the `set` line that a waiting exchange needs."""
        fight = self._session.fight
        if not (fight and (question := fight.question) and question.kind == "field"):
            return ""
        return f"set {quote(fight.chronicle.state.name(question.who))} {question.key}="


def _standing(shown: board.Board) -> str:
    """The row of whoever is due."""
    for row in shown.rows:
        if row.is_due:
            cells = (
                f"{name} {cell}"
                for name, cell in zip(shown.headers, row.cells, strict=True)
                if cell
            )
            return ", ".join((*cells, *row.conditions))
    return ""
