"""Tab at the prompt: lines, replies and commands."""

from collections.abc import Iterable, Iterator

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from cli.completing import completions
from cli.prompt import guide
from cli.prompt.routing import command_part, route
from cli.prompt.session import Session
from combat_es import Refused, completion
from combat_es.completion import KEYWORDS, Suggester, Suggestion, Unfinished, unfinished
from combat_es.spelling import folded
from projections.text import printable

LONGEST_ABOUT = 60


class TableCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._made_for: tuple[str, Suggester] | None = None

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        text = document.text_before_cursor.lstrip()
        marked = command_part(text)
        typed = unfinished(text if marked is None else marked)
        asked = complete_event.completion_requested
        # A die needs no menu, and nor does a line that may be finished.
        if not asked and (not typed.partial or typed.partial[0].isdigit()):
            return
        try:
            found = list(self._suggestions(text, typed, is_command=marked is not None))
        except Refused:
            return
        for each in {each.text: each for each in found}.values():
            about = each.about if len(each.about) <= LONGEST_ABOUT else f"{each.about[:57]}..."
            yield Completion(each.text, -typed.length, printable(each.word), printable(about))

    def _suggestions(self, text: str, typed: Unfinished, is_command: bool) -> Iterator[Suggestion]:
        session, fight = self._session, self._session.fight
        chronicle = fight.peek() if fight else None
        if typed.words and route(text, chronicle, session.commands)[0] == "command":
            yield from self._in_command(typed)
            return
        if not is_command:
            replies = self._suggester().in_reply(typed.words, typed.partial) if fight else []
            if replies and session.question and not typed.partial:
                yield from replies
                return
            yield from (*replies, *self._in_line(typed))
        if not typed.words:
            yield from self._commands(typed.partial)

    def _suggester(self) -> Suggester:
        fight = self._session.fight
        assert fight
        if self._made_for is None or self._made_for[0] != fight.digest:
            self._made_for = fight.digest, fight.suggester()
        return self._made_for[1]

    def _in_line(self, typed: Unfinished) -> Iterable[Suggestion]:
        if self._session.fight:
            return self._suggester().in_line(typed.words, typed.partial)
        if len(typed.words) > 1:
            return completion.opening(typed.words[2:], typed.partial, [])
        return [] if typed.words else completion.words(typed.partial, {"fight": KEYWORDS["fight"]})

    def _commands(self, partial: str) -> Iterator[Suggestion]:
        session = self._session
        root = click.Context(session.group)
        for each in completion.words(partial, dict.fromkeys(sorted(session.commands), "")):
            command = session.group.get_command(root, each.word)
            about = command.get_short_help_str(80) if command else guide.OWN_COMMANDS[each.word]
            if about:
                yield Suggestion(each.word, each.text, about)

    def _in_command(self, typed: Unfinished) -> Iterator[Suggestion]:
        session = self._session
        name, *rest = typed.words
        if folded(name) == "help":
            yield from self._commands(typed.partial)
            return
        context = session.context.inside_prompt(session.fight)
        # Given outright, so that COMBAT_LOG and COMBAT_FIGHT do not take their place.
        here = [
            "--log",
            context.location,
            *(["--fight", context.fight_name] if context.fight_name else []),
        ]
        command = "fights" if folded(name) == "switch" else name
        if folded(command) in guide.OWN_COMMANDS:
            return
        for item in completions(session.group, [*here, command, *rest], typed.partial, context):
            if item.type == "plain":
                yield Suggestion(item.value, item.text or item.value, item.help or "")
            else:
                yield from _files(typed.partial)


def tab_binding() -> KeyBindings:
    """Tab acts at once. The usual one is dropped if it comes while a menu is being worked out."""
    bindings = KeyBindings()

    @bindings.add("tab")
    def complete(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        menu = buffer.complete_state
        asked = CompleteEvent(completion_requested=True)
        if not (menu and menu.current_completion):
            found = list(buffer.completer.get_completions(buffer.document, asked))
            if len(found) == 1:
                buffer.apply_completion(found[0])
                is_open = found[0].text.rstrip('"').endswith(("=", "/"))
                buffer.insert_text("" if is_open else " ")
                return
        if menu:
            buffer.complete_next()
        else:
            buffer.start_completion(insert_common_part=True, complete_event=asked)

    return bindings


def _files(partial: str) -> Iterator[Suggestion]:
    for found in PathCompleter().get_completions(Document(partial), CompleteEvent()):
        path = partial + found.text + ("/" if found.display_text.endswith("/") else "")
        yield Suggestion(found.display_text, f'"{path}"' if " " in path else path)
