"""An evening at the prompt: one open log, the fight in hand, and what its user has seen of it."""

from collections.abc import Sequence
from typing import NamedTuple

import click

from cli import output, printing
from cli.commands import show
from cli.context import LogContext
from cli.dialogue import Dialogue
from cli.prompt import guide, news
from cli.prompt.routing import route
from combat_es import Fight, Question, Refused, StillWaiting
from combat_es.completion import arguments
from combat_es.language.words import from_shell, split
from combat_es.spelling import folded, listed, unknown
from projections import LogView, View
from projections.terminal import board
from projections.text import dim
from projections.views.writes import Recorded
from projections.wording.questions import asked, choices

STARTS_FIGHTS = ("new", "run", "record")


class _PausedAuto(NamedTuple):
    """An `auto` line that began at step `first`, and stopped because step `waiting` asked."""

    text: str
    first: int
    waiting: int


class Session:
    """The fight is read once and then kept up with, so a line costs the same however long it is.

    Whatever others record is shown before anything else is done. What was typed without having
    seen it, and would now mean something else, is refused. `ask` says that someone is there to
    be asked.
    """

    def __init__(self, root: click.Context, context: LogContext, *, ask: bool) -> None:
        assert isinstance(root.command, click.Group)
        self.group, self.context = root.command, context
        self.log = context.log(create=True)
        self.fight: Fight | None = None
        self.has_left = False
        self.commands = {*self.group.list_commands(root), *guide.OWN_COMMANDS} - {"play"}
        self._root, self._ask = root, ask
        self._dialogue: Dialogue | None = None
        self._seen = 0
        self._put_off_at = ""
        self._paused: _PausedAuto | None = None
        if context.fight_name or any(not each.archived for each in self.log.fights()):
            self._enter(context.fight(to_write=True))

    @property
    def question(self) -> Question | None:
        """The one that is being asked, and has not been put off."""
        return self._dialogue.question if self._dialogue else None

    def has_news(self) -> bool:
        if self.fight is None:
            return False
        self.fight.refresh()
        return len(self.fight.peek().audit) != self._seen

    def catch_up(self) -> bool:
        """Show what others have recorded, and say whether there was any."""
        if not (self.fight and self.has_news()):
            return False
        chronicle = self.fight.peek()
        output.say_all(news.lines(View(self.fight), self._seen))
        self._seen, self._dialogue = len(chronicle.audit), None
        return True

    def pose(self) -> None:
        """Ask the waiting exchange's question, unless it has been put off."""
        fight = self.fight
        if fight and self._is_answerable() and fight.digest != self._put_off_at:
            self._dialogue = self._dialogue or Dialogue(View(fight), ask=self._ask)
            self._dialogue.pose()

    def take(self, text: str) -> bool:
        """Act on what was typed, and say whether it was accepted."""
        digest = self.fight.digest if self.fight else None
        try:
            self._dispatch(text.strip())
        except Refused as refusal:
            output.refuse(refusal)
        except click.UsageError as error:
            name = error.ctx.info_name if error.ctx else ""
            output.refuse(Refused(error.format_message(), f"`help {name}` says how it is used."))
        except click.ClickException as error:
            output.refuse(Refused(error.format_message()))
        except click.exceptions.Exit as exit:
            return exit.exit_code == 0
        except (click.Abort, KeyboardInterrupt):
            output.say("")
        except (BrokenPipeError, EOFError):
            raise
        except Exception as error:
            self._own_up(error, digest)
        else:
            return True
        return False

    def _own_up(self, error: Exception, digest: str | None) -> None:
        """A fault of ours must not end the evening. `digest` is the fight's from before it."""
        self._dialogue = None
        has_moved = digest != (self.fight.digest if self.fight else None)
        stored = "`history` shows what was stored" if has_moved else "This fight is as it was"
        output.fault(error, f"{stored}, and you can go on.")

    def put_off(self) -> None:
        if self.fight and self._dialogue:
            self._dialogue.finish()
            self._dialogue, self._put_off_at = None, self.fight.digest
            if self._ask:
                back = self.fight.take_back_command
                output.say(dim(f"It waits. Enter goes on with it, and {back} takes it back."))

    def leave(self) -> None:
        if self.fight and self.fight.question:
            step = self.fight.peek().steps[-1].number
            output.say(dim(f"Step {step} is still waiting. `combat play` goes on with it."))

    def _dispatch(self, text: str) -> None:
        way, text = route(text, self.fight.peek() if self.fight else None, self.commands)
        if way == "command":
            name, *words = arguments(text) or ["help"]
            self._command(folded(name), words)
        elif way == "reply":
            self._reply(text)
        elif text:
            self._line(text)

    def _in_hand(self, *, as_seen: bool = False) -> Fight:
        """The fight, brought up to date. With `as_seen`, any news is a refusal."""
        if self.fight is None:
            raise Refused("There is no fight yet.", 'Start one with: fight "The road" rules=SYSTEM')
        if self.catch_up() and as_seen:
            raise Refused(
                "The fight moved on while you were typing, so nothing was stored.",
                "Type it again if it still applies.",
            )
        return self.fight

    def _enter(self, fight: Fight, *, with_board: bool = True) -> None:
        chronicle = fight.peek()
        self.fight, self._dialogue, self._seen = fight, None, len(chronicle.audit)
        self._paused = None
        if with_board and self._ask:
            output.say(*board.lines(View(fight).board()), "")

    def _line(self, text: str, first: int | None = None) -> None:
        """`first` is given to go on with an `auto` line: the number of the step that began it."""
        typed = split(text)
        if typed.keyword == "fight":
            opening = LogView(self.log).start(text)
            printing.started(opening, as_json=False)
            self._enter(Fight(self.log, opening.board.fight.listing.id), with_board=False)
            return
        # Without a name, an action falls to whoever is due, and that may have changed.
        is_nameless = bool(self.fight and typed.keyword in self.fight.peek().book.actions)
        fight = self._in_hand(as_seen=is_nameless)
        first = fight.next_number if first is None else first
        if (written := self._record(fight, text)).step:
            # A fighter called Automaton keeps his lines, which are stored as they were typed.
            if typed.keyword == "auto" and fight.question and written.step.step.text != typed.text:
                self._paused = _PausedAuto(text, first, written.step.number)
            self._dialogue = Dialogue(View(fight), written, ask=self._ask)
            self._follow_up(fight, self._dialogue)
        elif typed.text:
            output.say("As expected.")

    def _record(self, fight: Fight, text: str) -> Recorded:
        try:
            return View(fight).record(text, if_digest=fight.digest, ask=self._ask)
        except StillWaiting:
            if self._ask and self._is_answerable():
                # Its own hint is for the shell.
                raise _still_waiting(fight, is_asked=self._dialogue is not None) from None
            raise

    def _reply(self, text: str) -> None:
        fight = self._in_hand(as_seen=True)
        if not self._is_answerable():
            raise Refused(
                f'No die or choice is being asked for, so "{text[:60]}" answers nothing.',
                "To correct a finished step, use `undo`, or `amend last:KEY=VALUE`.",
            )
        was_asked = self._dialogue is not None
        self._dialogue = self._dialogue or Dialogue(View(fight), ask=self._ask)
        if (text or was_asked) and not self._dialogue.reply(text):
            self.put_off()
        else:
            self._follow_up(fight, self._dialogue)

    def _follow_up(self, fight: Fight, dialogue: Dialogue) -> None:
        """After a write of our own: close the exchange's account if nothing more is asked."""
        self._seen, self._put_off_at = len(fight.peek().audit), ""
        if not dialogue.question:
            dialogue.finish()
            self._dialogue = None
            if paused := self._auto_to_resume(fight):
                self._line(paused.text, paused.first)
            # The prompt itself asks for a missing field.
            elif not (self._ask and fight.question):
                output.say_all(
                    printing.how_to_go_on(self.context, View(fight).board(), with_status=True)
                )

    def _auto_to_resume(self, fight: Fight) -> _PausedAuto | None:
        """The `auto` line that the step just finished had stopped, if it has more to play."""
        if fight.question or not (paused := self._paused):
            return None
        self._paused = None
        if fight.peek().steps[-1].number != paused.waiting:
            return None
        return paused if fight.is_auto_unfinished(paused.text, paused.first) else None

    def _command(self, name: str, words: Sequence[str]) -> None:
        has_options = any(word.startswith("--") or word == "-h" for word in words)
        name = "show" if name in show.OTHER_NAMES else name
        match name:
            case "quit" | "exit":
                self.has_left = True
            case "help" | "?" if words:
                self._run(folded(words[0]), ["--help"])
            case "help" | "?":
                output.say_all(guide.lines(self.fight, self.commands))
            case "switch" if words:
                self._enter(self.log.fight(" ".join(words)))
            case "switch":
                raise Refused("switch needs the name of a fight.", "`fights` lists them.")
            case "record" if words and not has_options:
                self._line(from_shell(words))
            case "answer" if self._is_answerable() and not has_options:
                self._dialogue = self._dialogue if words else None
                self._reply(from_shell(words))
            case _:
                self._run(name, words)

    def _is_answerable(self) -> bool:
        question = self.fight.question if self.fight else None
        return question is not None and question.kind != "field"

    def _run(self, name: str, words: Sequence[str]) -> None:
        """Run one of `combat`'s own commands, on the same open log."""
        command = self.group.get_command(self._root, name) if name in self.commands else None
        if command is None:
            raise Refused(unknown("command", name, self.commands).message, "`help` lists them.")
        writes = any(each.name == "if_digest" for each in command.params)
        if self.fight:
            self._in_hand(as_seen=writes)
        fights = {each.id for each in self.log.fights()}
        # What it prints comes between a question and its answer, so that is then asked again.
        self._dialogue = None
        inner = self.context.inside_prompt(self.fight)
        with command.make_context(
            name, list(words), self._root, obj=inner, default_map={"wait": True}
        ) as invocation:
            command.invoke(invocation)
        if self.fight and writes:
            if name == "run":
                # A script is recorded through a copy of its own, and has shown the board.
                self.fight.refresh()
            self._seen = len(self.fight.peek().audit)
        started = [each for each in self.log.fights() if each.id not in fights]
        if started and (name in STARTS_FIGHTS or self.fight is None):
            self._enter(Fight(self.log, started[-1].id), with_board=False)


def _still_waiting(fight: Fight, *, is_asked: bool) -> Refused:
    """The refusal of an action that is typed while a die or a choice is awaited."""
    now, question = fight.peek(), fight.question
    assert question
    if not is_asked:
        way = "Press Enter to go on with it"
    elif question.kind == "choice":
        way = f"Type {listed(choices(now.state, question))}"
    else:
        way = f"Type {'the die' if question.count == 1 else 'each die'}, or r to auto-roll"
    return Refused(
        f"Step {now.steps[-1].number} is still waiting: {asked(now.book, now.state, question)}.",
        f"{way}. `{fight.take_back_command}` takes the step back.",
    )
