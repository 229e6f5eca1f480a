"""An evening at the prompt: one open log, the fight in hand, and what its user has seen of it."""

from collections.abc import Sequence

import click

from cli import output
from cli.commands import show
from cli.exchange import Exchange, still_waiting, what_next
from cli.opening import announce
from cli.place import Place
from cli.prompt import guide, news
from cli.prompt.routing import route
from combat_es import Fight, Question, Refused, Step
from combat_es.api.glance import glance
from combat_es.errors import StillWaiting
from combat_es.language.unfinished import arguments
from combat_es.language.words import from_shell, split
from combat_es.spelling import folded, unknown
from projections import board
from projections.text import dim

STARTS_FIGHTS = ("new", "run", "record")


class Session:
    """The fight is read once and then kept up with, so a line costs the same however long it is.

    Whatever others record is shown before anything else is done. What was typed without having
    seen it, and would now mean something else, is refused. `ask` says that someone is there to
    be asked.
    """

    def __init__(self, root: click.Context, place: Place, *, ask: bool) -> None:
        assert isinstance(root.command, click.Group)
        self.group, self.place = root.command, place
        self.log = place.log(create=True)
        self.fight: Fight | None = None
        self.has_left = False
        self.commands = {*self.group.list_commands(root), *guide.OWN_COMMANDS} - {"play"}
        self._root, self._ask = root, ask
        self._exchange: Exchange | None = None
        self._seen = 0
        self._put_off_at = ""
        if place.fight_name or any(not each.archived for each in self.log.fights()):
            self._enter(place.fight_to_write())

    @property
    def question(self) -> Question | None:
        """The one that is being asked, and has not been put off."""
        return self._exchange.question if self._exchange else None

    def has_news(self) -> bool:
        if self.fight is None:
            return False
        self.fight.refresh()
        return len(glance(self.fight).audit) != self._seen

    def catch_up(self) -> bool:
        """Show what others have recorded, and say whether there was any."""
        if not (self.fight and self.has_news()):
            return False
        chronicle = glance(self.fight)
        output.say_all(news.lines(chronicle, self._seen))
        self._seen, self._exchange = len(chronicle.audit), None
        return True

    def pose(self) -> None:
        """Ask the waiting exchange's question, unless it has been put off."""
        fight = self.fight
        if fight and self._is_answerable() and fight.digest != self._put_off_at:
            self._exchange = self._exchange or Exchange(fight, ask=self._ask)
            self._exchange.pose()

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
        self._exchange = None
        has_moved = digest != (self.fight.digest if self.fight else None)
        stored = "`history` shows what was stored" if has_moved else "This fight is as it was"
        output.fault(error, f"{stored}, and you can go on.")

    def put_off(self) -> None:
        if self.fight and self._exchange:
            self._exchange.finish()
            self._exchange, self._put_off_at = None, self.fight.digest
            if self._ask:
                output.say(dim("It waits. Enter goes on with it, and undo takes it back."))

    def leave(self) -> None:
        if self.fight and self.fight.question:
            step = glance(self.fight).steps[-1].number
            output.say(dim(f"Step {step} is still waiting. `combat play` goes on with it."))

    def _dispatch(self, text: str) -> None:
        way, text = route(text, glance(self.fight) if self.fight else None, self.commands)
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
        chronicle = glance(fight)
        self.fight, self._exchange, self._seen = fight, None, len(chronicle.audit)
        if with_board and self._ask:
            output.say(*board.lines(chronicle), "")

    def _line(self, text: str) -> None:
        typed = split(text)
        if typed.keyword == "fight":
            fight = self.log.start(text)
            announce(fight)
            self._enter(fight, with_board=False)
            return
        # Without a name, an action falls to whoever is due, and that may have changed.
        is_nameless = bool(self.fight and typed.keyword in glance(self.fight).book.actions)
        fight = self._in_hand(as_seen=is_nameless)
        if step := self._record(fight, text):
            self._exchange = Exchange(fight, step, ask=self._ask)
            self._follow_up(fight, self._exchange)
        elif typed.text:
            output.say("As expected.")

    def _record(self, fight: Fight, text: str) -> Step | None:
        try:
            return fight.record(text, if_digest=fight.digest, ask=self._ask)
        except StillWaiting:
            if self._ask and self._is_answerable():
                # Its own hint is for the shell.
                raise still_waiting(glance(fight), is_asked=self._exchange is not None) from None
            raise

    def _reply(self, text: str) -> None:
        fight = self._in_hand(as_seen=True)
        if not self._is_answerable():
            raise Refused(
                f'No die or choice is being asked for, so "{text[:60]}" answers nothing.',
                "To correct a finished step, use `undo`, or `amend last:KEY=VALUE`.",
            )
        was_asked = self._exchange is not None
        self._exchange = self._exchange or Exchange(fight, ask=self._ask)
        if (text or was_asked) and not self._exchange.reply(text):
            self.put_off()
        else:
            self._follow_up(fight, self._exchange)

    def _follow_up(self, fight: Fight, exchange: Exchange) -> None:
        """After a write of our own: close the exchange's account if nothing more is asked."""
        self._seen, self._put_off_at = len(glance(fight).audit), ""
        if not exchange.question:
            exchange.finish()
            self._exchange = None
            # The prompt itself asks for a missing field.
            if not (self._ask and fight.question):
                output.say_all(what_next(glance(fight)))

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
                self._exchange = self._exchange if words else None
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
        self._exchange = None
        lent = self.place.lend(self.fight)
        with command.make_context(
            name, list(words), self._root, obj=lent, default_map={"wait": True}
        ) as context:
            command.invoke(context)
        if self.fight and writes:
            if name == "run":
                # A script is recorded through a reading of its own, and has shown the board.
                self.fight.refresh()
            self._seen = len(glance(self.fight).audit)
        started = [each for each in self.log.fights() if each.id not in fights]
        if started and (name in STARTS_FIGHTS or self.fight is None):
            self._enter(Fight(self.log, started[-1].id), with_board=False)
