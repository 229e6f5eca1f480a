"""Completing commands' arguments from the log, at a shell and inside `play` alike.

It is imported only while something is being completed. It never creates a log or prints an error.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click
from click.shell_completion import CompletionItem, ShellComplete

from cli.context import LogContext
from combat_es import Refused, completion
from combat_es.completion import Suggestion, unfinished

SuggestionSource = Callable[[LogContext, Sequence[str], str], Iterable[Suggestion]]
"""Given the command's words so far and the one being typed."""


def completions(
    group: click.Command, words: Sequence[str], partial: str, context: LogContext
) -> list[CompletionItem]:
    """What may follow `combat WORDS`. A file is left to the caller, as an item of type `file`."""
    return ShellComplete(group, {"obj": context}, "combat", "").get_completions(
        list(words), partial
    )


def attach(name: str, command: click.Command) -> None:
    """Have a command's arguments complete."""
    if source := SOURCES.get(name):
        for parameter in command.params:
            if isinstance(parameter, click.Argument) and parameter.type is click.STRING:
                parameter.type = _Completed(source)


def logs_and_fights(ctx: click.Context, option: str, partial: str) -> list[CompletionItem]:
    """For `--log` and `--fight`."""
    if option == "location":
        return [CompletionItem(partial, type="file")]
    return _items(_fights, ctx, [], partial)


class _Completed(click.types.StringParamType):
    def __init__(self, source: SuggestionSource) -> None:
        self._source = source

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        words: list[str] = []
        for each in ctx.command.params:
            if isinstance(each, click.Argument):
                given: Any = ctx.params.get(str(each.name))
                words += given if isinstance(given, tuple) else [given] * isinstance(given, str)
        return _items(self._source, ctx, words, incomplete)


def _items(
    source: SuggestionSource, ctx: click.Context, words: Sequence[str], partial: str
) -> list[CompletionItem]:
    context = ctx.find_object(LogContext) or LogContext()
    try:
        found = list(source(context, words, partial))
    except Refused:
        return []
    finally:
        context.close()
    return [
        CompletionItem(
            each.word, help=each.about if each.about.isprintable() else "", text=each.text
        )
        for each in found
        if each.word.isprintable()
    ]


def _line(context: LogContext, words: Sequence[str], partial: str) -> Iterable[Suggestion]:
    if not words and " " in partial:
        # A whole line is being typed inside one pair of quotation marks, or else one name.
        typed = unfinished(partial)
        suggester = context.fight().suggester()
        before = partial[: len(partial) - typed.length]
        return suggester.fighters([], partial) or [
            Suggestion(before + each.text, f"'{before}{each.text}'", each.about)
            for each in suggester.in_line(typed.words, typed.partial)
        ]
    return context.fight().suggester().in_line(words, partial)


def _reply(context: LogContext, words: Sequence[str], partial: str) -> Iterable[Suggestion]:
    return context.fight().suggester().in_reply(words, partial)


def _fighter_and_field(
    context: LogContext, words: Sequence[str], partial: str
) -> Iterable[Suggestion]:
    suggester = context.fight().suggester()
    if not words or words[0].isdigit():
        return [] if words else suggester.fighters([], partial)
    fields = {name: setting.about for name, setting in suggester.fields().items()}
    return suggester.fighters(words, partial) or completion.names(partial, fields)


def _option(context: LogContext, words: Sequence[str], partial: str) -> Iterable[Suggestion]:
    return completion.option_pairs(partial, context.fight().system)


def _fights(context: LogContext, words: Sequence[str], partial: str) -> Iterable[Suggestion]:
    fights = {each.name: each.rules for each in reversed(context.log().fights())}
    return [] if words else completion.names(partial, fights)


def _opening(context: LogContext, words: Sequence[str], partial: str) -> Iterable[Suggestion]:
    fights = [each.name for each in context.log().fights()] if partial.startswith("from=") else []
    return completion.opening(words[1:], partial, fights) if words else []


def _systems(context: LogContext, words: Sequence[str], partial: str) -> Iterable[Suggestion]:
    return [] if words else completion.systems(partial)


SOURCES: dict[str, SuggestionSource] = {
    "record": _line,
    "odds": _line,
    "answer": _reply,
    "why": _fighter_and_field,
    "whatif": _option,
    "amend": _option,
    "fights": _fights,
    "new": _opening,
    "rules": _systems,
}
